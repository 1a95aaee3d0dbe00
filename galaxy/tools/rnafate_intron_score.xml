<tool id="rnafate_intron_score" name="rnafate intron-score" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>tell real introns from misaligned ones</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN@ intron-score $given('', $input) $given('', $advanced.samples)
$genome_of($genome)
$given('--model', $advanced.model)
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
@THREADS@
    ]]></command>
    <expand macro="form_state"/>
    <inputs>
        <param name="input" type="data" format="@INTRON_FORMATS@" label="Assembly or introns to score" help="Give GTF, GFF3, BED, BAM, CRAM, SAM, PAF or one of the junction tables that are listed below."/>
        <expand macro="genome"/>
        <expand macro="mode"/>
        <expand macro="evidence"/>
        <section name="advanced" title="Advanced options">
            <param name="samples" type="data" format="@INTRON_FORMATS@" multiple="true" optional="true" label="Further samples to score with it" help="All the samples give one table, in which an intron scores higher if several of them hold it."/>
            <expand macro="model" trainer="intron-train"/>
            <param argument="--no-adapt" type="boolean" truevalue="--no-adapt" falsevalue="" checked="false" label="Use the human model even if it does not fit the genome"/>
            <param name="keep_model" argument="--save-model" type="boolean" checked="false" label="Save the model that was used" help="Choose it as your own model for other samples, to treat them all alike."/>
            <param name="accepted" argument="--junc-bed" type="boolean" checked="false" label="Write the accepted junctions" help="minimap2 can use them to align the reads again."/>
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

The genome alone is enough, but a reference annotation, read support and repeats each add evidence. The model adapts itself to
species other than human. It does not use conservation, but **rnafate intron-train** can make a model that does.

**Input**

@INTRONS_HELP@

**Output**

=================  ================================================================================
column             meaning
=================  ================================================================================
chrom, start, end  The intron as in BED: counted from 0, with the end excluded
name               The same place as a genome browser shows it, or the intron's name in a BED input
score              The probability that the intron is real
strand             The strand as you gave it, or else as the splice motif shows it
motif              The intron's first and last two bases, which are usually GT-AG
known              1 if the reference annotation holds the intron
status             *ok*, or why it could not be scored
call               *real* or *artifact*
reason             The main reason for calling it an artifact
alternative        The junction to correct it to
action             *keep*, *correct* or *remove*, after looking at the transcripts that hold it
confidence         For a doubtful intron, the probability that the action is right
samples            How many of the samples hold it
model              Whether the human model, an adapted one or your own was used
=================  ================================================================================

About nine in ten new introns of an assembly are real, so an intron is called *real* only if it scores at least 0.9. The lenient setting
asks for 0.8, and the strict one for 0.97. The call *artifact* only means that the intron is in doubt. It is kept unless it is more likely wrong than right.

The browser track has the same introns as BED. Each is named by its call, and its score is multiplied by 1000 (or is 0 if it has none).

**Example** ::

    name               score  motif  known  call      reason               alternative
    chr19:1001-2000:+  0.998  GT-AG  1      real      NA                   NA
    chr19:1001-2012:+  0.17   GT-AG  0      artifact  shifted splice site  chr19:1001-2000:+
    ]]></help>
    <citations>
        <expand macro="intron_paper"/>
    </citations>
</tool>
