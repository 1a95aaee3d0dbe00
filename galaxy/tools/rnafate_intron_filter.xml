<tool id="rnafate_intron_filter" name="rnafate intron-filter" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>remove the transcripts that have a rejected intron</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $files = {'annotation': $annotation, '--scores': $scores, '--genome': $advanced.genome}
@LINK@
rnafate intron-filter annotation @FILES@
$advanced.strict
$advanced.drop_known
$advanced.drop_unscored
--output out/cleaned
--removed out/removed.tsv
@FINISH@
    ]]></command>
    <inputs>
        <!-- The output takes this dataset's type and is not compressed, so Galaxy is left to unpack a gzipped one. -->
        <param name="annotation" type="data" format="gtf,gff,gff3,bed,unsorted.bam,cram" label="Assembly or alignments" help="GTF, GFF3 or BED12, best from rnafate intron-correct; or BAM or CRAM."/>
        <param argument="--scores" type="data" format="@TABLE_FORMATS@" label="Its intron scores" help="From rnafate intron-score."/>
        <section name="advanced" title="Advanced options">
            <param argument="--strict" type="boolean" truevalue="--strict" falsevalue="" checked="false" label="Reject every intron that is called an artifact, whatever its action"/>
            <param argument="--drop-known" type="boolean" truevalue="--drop-known" falsevalue="" checked="false" label="The same, even if the reference annotation holds it"/>
            <param argument="--drop-unscored" type="boolean" truevalue="--drop-unscored" falsevalue="" checked="false" label="Also remove transcripts with an intron that could not be scored"/>
            <param argument="--genome" type="data" format="fasta,fasta.gz" optional="true" label="Genome" help="Only CRAM needs it: the genome that the reads were aligned to."/>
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

Copies an annotation without the transcripts that have an intron whose action in **rnafate intron-score** is not *keep*.
Run **rnafate intron-correct** first, so that those with a misplaced junction are mended instead. Given a BAM, it drops the alignments
that have such an intron.

**Output**

The cleaned annotation has the input's format, order and attributes. A gene that loses all its transcripts goes too.

The table has one row for each rejected intron of each removed transcript.

=================================  ===========================================================
column                             meaning
=================================  ===========================================================
transcript_id, gene_id             The removed transcript
chrom, start, end                  The intron as in BED: counted from 0, with the end excluded
strand                             Its strand
score, motif, known, status, call  As intron-score gave them
reason, alternative                Why it was rejected, and a likelier junction close by
=================================  ===========================================================

**Example** ::

    transcript_id  gene_id  chrom  start  end   strand  score  reason
    STRG.4.2       STRG.4   chr19  1000   2012  +       0.17   shifted splice site

STRG.4.2 is gone from the cleaned annotation. The other transcripts of STRG.4 stay.
    ]]></help>
    <citations>
        <expand macro="intron_paper"/>
    </citations>
</tool>
