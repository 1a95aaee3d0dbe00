<tool id="rnafate_intron_filter" name="rnafate intron-filter" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>remove the transcripts that have a rejected intron</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN@ intron-filter $given('', $annotation)
$given('--scores', $scores)
$genome_of($genome)
$advanced.strict
$advanced.drop_known
$advanced.drop_unscored
--output out/cleaned
--removed out/removed.tsv
@THREADS@
    ]]></command>
    <expand macro="form_state"/>
    <inputs>
        <!-- The output takes this dataset's type and is not compressed, so Galaxy is left to unpack a gzipped one. -->
        <param name="annotation" type="data" format="gtf,gff,gff3,bed,unsorted.bam,sam,cram" label="Assembly or alignments" help="Give an assembly (GTF, GFF3 or BED12), ideally after rnafate intron-correct, or alignments (BAM, SAM or CRAM)."/>
        <param argument="--scores" type="data" format="@TABLE_FORMATS@" label="Intron scores" help="Choose the table that rnafate intron-score made of it."/>
        <expand macro="optional_genome" why="Only CRAM needs a genome. Choose the one that the reads were aligned to."/>
        <section name="advanced" title="Advanced options">
            <param argument="--strict" type="boolean" truevalue="--strict" falsevalue="" checked="false" label="Reject every new artifact" help="This rejects each intron that is called an artifact, whatever its action, unless the reference annotation holds it. The result is cleaner, but more true transcripts are lost."/>
            <param argument="--drop-known" type="boolean" truevalue="--drop-known" falsevalue="" checked="false" label="Reject every artifact, even a known one" help="This also rejects those that the reference annotation holds."/>
            <param argument="--drop-unscored" type="boolean" truevalue="--drop-unscored" falsevalue="" checked="false" label="Reject introns that could not be scored"/>
        </section>
    </inputs>
    <outputs>
        <data name="cleaned" format_source="annotation" from_work_dir="out/cleaned" label="${tool.name} on ${on_string}: cleaned annotation"/>
        <expand macro="table" name="removed" label="removed transcripts"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="annotation" value="annotation.gff3.gz" ftype="gff3.gz"/>
            <param name="scores" value="scores.tsv" ftype="tabular"/>
            <output name="cleaned" ftype="gff3">
                <assert_contents>
                    <has_text text="ENST00000316448"/>
                    <not_has_text text="ENST00000597961"/>
                </assert_contents>
            </output>
            <output name="removed" ftype="tabular">
                <assert_contents>
                    <has_line_matching expression="ENST00000597961\t.*\tchr19_slice\t14985\t15351\t-\t.*artifact.*"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Removes from an annotation each transcript that has a rejected intron. An intron is rejected if its action in **rnafate intron-score** is not *keep*.
Run **rnafate intron-correct** first, so that a transcript with a misplaced junction is mended instead of removed.

Given BAM, SAM or CRAM, the tool removes the alignments that have a rejected intron. CRAM needs the genome that the reads were aligned to.

**Output**

The cleaned file keeps the input's format, order and attributes. A gene that loses all its transcripts is removed too.

The table has one row for each rejected intron of each removed transcript.

=================================  ===================================================================
column                             meaning
=================================  ===================================================================
transcript_id, gene_id             The removed transcript and its gene
alignments                         For BAM, SAM or CRAM, the number of alignments that had this intron
chrom, start, end, strand          The intron as in BED: counted from 0, with the end excluded
score, motif, known, status, call  The intron's results in rnafate intron-score
reason, alternative                Why it was rejected, and a likelier junction close by
action, confidence                 What was best done with it, and the probability that this is right
=================================  ===================================================================

**Example** ::

    transcript_id  gene_id  chrom  start  end   strand  score  reason
    STRG.4.2       STRG.4   chr19  1000   2012  +       0.17   shifted splice site

STRG.4.2 is gone from the cleaned annotation. The other transcripts of STRG.4 stay.
    ]]></help>
    <citations>
        <expand macro="intron_paper"/>
    </citations>
</tool>
