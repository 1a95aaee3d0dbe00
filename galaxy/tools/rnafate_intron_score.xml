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
rnafate intron-score introns
#for $dataset in $advanced.samples
    #if $dataset
        '$dataset'
    #end if
#end for
@GENOME@ @FILES@
@EVIDENCE@
--mode $mode
$advanced.features
$advanced.no_adapt
$advanced.allow_noncanonical
--output out/scores.tsv
--track out/track.bed
#if $advanced.accepted
    --junc-bed out/accepted.bed
#end if
#if $advanced.keep_model
    --save-model out/model.zip
#end if
@FINISH@
    ]]></command>
    <inputs>
        <param name="input" type="data" format="@INTRON_FORMATS@" label="Assembly or introns to score" help="GTF, GFF3, BED, BAM, or junctions from STAR, regtools or recount3."/>
        <expand macro="genome"/>
        <expand macro="mode"/>
        <expand macro="evidence"/>
        <section name="advanced" title="Advanced options">
            <param name="samples" type="data" format="@INTRON_FORMATS@" multiple="true" optional="true" label="Further samples to score with it" help="They give one table, and an intron that several samples hold scores higher."/>
            <expand macro="model" trainer="intron-train"/>
            <param argument="--no-adapt" type="boolean" truevalue="--no-adapt" falsevalue="" checked="false" label="Use the human model even if it does not fit the genome"/>
            <param name="keep_model" type="boolean" checked="false" label="Save the model that was used"/>
            <param name="accepted" type="boolean" checked="false" label="Write the accepted junctions for a second pass of minimap2"/>
            <param argument="--features" type="boolean" truevalue="--features" falsevalue="" checked="false" label="Add a column for each feature"/>
            <expand macro="allow_noncanonical"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="table" name="scores" label="scores"/>
        <data name="track" format="bed" from_work_dir="out/track.bed" label="${tool.name} on ${on_string}: browser track"/>
        <data name="junc_bed" format="bed" from_work_dir="out/accepted.bed" label="${tool.name} on ${on_string}: accepted junctions">
            <filter>advanced['accepted']</filter>
        </data>
        <data name="saved_model" format="zip" from_work_dir="out/model.zip" label="${tool.name} on ${on_string}: model">
            <filter>advanced['keep_model']</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="4">
            <param name="input" value="introns.bed" ftype="bed"/>
            <conditional name="genome">
                <param name="source" value="server"/>
                <param name="build" value="slice"/>
            </conditional>
            <param name="mode" value="high-recall"/>
            <section name="advanced">
                <param name="samples" value="introns.bed" ftype="bed"/>
                <param name="keep_model" value="true"/>
                <param name="accepted" value="true"/>
            </section>
            <output name="junc_bed" ftype="bed">
                <assert_contents>
                    <has_n_lines n="1"/>
                </assert_contents>
            </output>
            <output name="scores" ftype="tabular">
                <assert_contents>
                    <has_n_lines n="3"/>
                    <has_line_matching expression="chr19_slice\t15525\t15702\t.*\tGT-AG\t.*\tok\treal\t.*\tkeep\tNA\t2\thuman"/>
                    <has_line_matching expression="chr19_slice\t15528\t15705\t.*\tok\tartifact\t.*\tcorrect\t.*"/>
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
that it is real, and says what is best done with it. **rnafate intron-correct** and **rnafate intron-filter** then clean the assembly.

The genome alone is enough. A reference annotation, read support and repeats each add evidence. The model adapts itself to
other species than human. It does not use conservation; **rnafate intron-train** makes one that does.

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
alternative        The junction to correct it to
action             *keep*, *correct* or *remove*, judged in its transcripts
confidence         For a doubtful intron, the probability that the action is right
samples            How many of the samples hold it
model              Which model was used
=================  =================================================================

Nine in ten new introns of an assembly are real, so an intron is called real only from a score of 0.9 (lenient: 0.8; strict: 0.97).
An *artifact* is only in doubt: it is kept unless it is likelier wrong than right.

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
