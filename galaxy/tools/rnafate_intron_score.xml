<tool id="rnafate_intron_score" name="rnafate intron-score" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>tell real introns from misaligned ones</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $files = {'introns': $input, '--model': $advanced.model}
@GENOME_FILE@
@EVIDENCE_FILES@
@LINK@
rnafate intron-score introns @GENOME@ @FILES@
@EVIDENCE@
--mode $mode
$advanced.features
$advanced.allow_noncanonical
--output out/scores.tsv
--track out/track.bed
@FINISH@
    ]]></command>
    <inputs>
        <param name="input" type="data" format="@INTRON_FORMATS@" label="Assembly or introns to score" help="GTF, GFF3, BED, BAM, or junctions from STAR, regtools or recount3."/>
        <expand macro="genome"/>
        <expand macro="mode"/>
        <expand macro="evidence"/>
        <section name="advanced" title="Advanced options">
            <expand macro="model" trainer="intron-train"/>
            <param argument="--features" type="boolean" truevalue="--features" falsevalue="" checked="false" label="Add a column for each feature"/>
            <expand macro="allow_noncanonical"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="table" name="scores" label="scores"/>
        <data name="track" format="bed" from_work_dir="out/track.bed" label="${tool.name} on ${on_string}: browser track"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="input" value="introns.bed" ftype="bed"/>
            <conditional name="genome">
                <param name="source" value="server"/>
                <param name="build" value="slice"/>
            </conditional>
            <param name="mode" value="high-recall"/>
            <output name="scores" ftype="tabular">
                <assert_contents>
                    <has_n_lines n="3"/>
                    <has_line_matching expression="chr19_slice\t15525\t15702\tannotated\t.*\tGT-AG\t.*\tok\treal\t.*"/>
                    <has_line_matching expression="chr19_slice\t15528\t15705\tshifted\t.*\tok\tartifact\t.*"/>
                </assert_contents>
            </output>
            <output name="track" ftype="bed">
                <assert_contents>
                    <has_line_matching expression="chr19_slice\t15525\t15702\treal\t\d{3,4}\t-"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Aligners invent introns where long reads have errors or the genome repeats itself. This tool gives each intron the probability
that it is real, and says why it rejects one. **rnafate intron-filter** then cleans the assembly.

The genome alone is enough. A reference annotation, read support and repeats each add evidence. The bundled model is human,
and does not use conservation; **rnafate intron-train** makes one for another species or other evidence.

**Output**

=================  =================================================================
column             meaning
=================  =================================================================
chrom, start, end  The intron as in BED: counted from 0, with the end excluded
name               The same as a genome browser shows it, or its name in a BED input
score              The probability that it is real
strand             As given, or else from the splice motif
motif              Its first and last two bases, usually GT-AG
known              1 if the reference annotation holds it
status             *ok*, or why it could not be scored
call               *real* or *artifact*
reason             The chief reason for rejecting it
alternative        A likelier junction close by, if there is one
=================  =================================================================

Nine in ten new introns of an assembly are real, so an intron is called real only from a score of 0.9 (lenient: 0.8; strict: 0.97).

The browser track is the same introns as BED, named by their call, with the score times 1000 (0 if there is none).

**Example** ::

    name               score  motif  known  call      reason               alternative
    chr19:1001-2000:+  0.998  GT-AG  1      real      NA                   NA
    chr19:1001-2012:+  0.17   GT-AG  0      artifact  shifted splice site  chr19:1001-2000:+
    ]]></help>
    <citations>
        <expand macro="intron_paper"/>
    </citations>
</tool>
