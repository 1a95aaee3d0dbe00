<tool id="rnafate_intron_train" name="rnafate intron-train" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>an intron model for another species or other evidence</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN@ intron-train $given('', $real)
$given('--false', $artifacts)
$genome_of($genome)
@EVIDENCE@
--recipe $advanced.method.recipe
#if $advanced.method.recipe == 'ion'
    $advanced.method.rfecv
    $advanced.method.grid_search
#end if
--folds $advanced.folds
$advanced.allow_noncanonical
--seed $advanced.seed
--output out/model
@THREADS@
    ]]></command>
    <expand macro="form_state"/>
    <inputs>
        <param name="real" type="data" format="@INTRON_FORMATS@" label="Real introns" help="Give an annotation, a BED file or a junction table that you trust."/>
        <param name="artifacts" argument="--false" type="data" format="@INTRON_FORMATS@" multiple="true" optional="true" label="False introns" help="rnafate intron-simulate makes some. The tool also draws decoys from the genome, so you may leave this empty."/>
        <expand macro="genome"/>
        <expand macro="evidence"/>
        <section name="advanced" title="Advanced options">
            <conditional name="method">
                <param argument="--recipe" type="select" label="Method">
                    <option value="default" selected="true">rnafate's own</option>
                    <option value="ion">IntronOrNot's</option>
                </param>
                <when value="default"/>
                <when value="ion">
                    <param argument="--rfecv" type="boolean" truevalue="--rfecv" falsevalue="" checked="false" label="Choose features by recursive elimination"/>
                    <param argument="--grid-search" type="boolean" truevalue="--grid-search" falsevalue="" checked="false" label="Search the settings" help="This tries IntronOrNot's 1,296 settings, which is slow."/>
                </when>
            </conditional>
            <param argument="--folds" type="integer" value="5" min="2" max="20" label="Cross-validation folds" help="The chromosomes are dealt into at most this many groups."/>
            <expand macro="allow_noncanonical"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <data name="model" format="zip" from_work_dir="out/model" label="${tool.name} on ${on_string}: model"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="real" value="annotation.gff3.gz" ftype="gff3.gz"/>
            <conditional name="genome">
                <param name="source" value="server"/>
                <param name="build" value="slice"/>
            </conditional>
            <section name="advanced">
                <param name="folds" value="2"/>
            </section>
            <output name="model" ftype="zip">
                <assert_contents>
                    <has_archive_member path="model.json">
                        <has_text_matching expression="&quot;kind&quot;: ?&quot;intron&quot;"/>
                    </has_archive_member>
                </assert_contents>
            </output>
            <assert_stderr>
                <has_text text="cross-validated AUROC"/>
            </assert_stderr>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Learns what real introns look like in your species. Choose the model as *Your own model*, under the advanced options of
**rnafate intron-score**, and give that tool the same kinds of evidence as you give here.

**Output**

@MODEL_HELP@

To read how well the model did on chromosomes that it had not seen, click the dataset's name and then its details button. The figures
for each strictness are under *Tool Standard Error*.

===================  =========================================================================================
figure               meaning
===================  =========================================================================================
AUROC                The chance that a real intron outscores a false one. Guessing gives 0.5, and 1 is perfect
recall               The share of real introns that are kept
false-positive rate  The share of false introns that are kept
===================  =========================================================================================

**Example**

For the fruit fly, give FlyBase's GTF as the real introns, with the dm6 genome. To teach the model your sequencer's mistakes
too, first run **rnafate intron-simulate** on the same two files, and give its output as the false introns.
    ]]></help>
    <citations>
        <expand macro="intron_paper"/>
    </citations>
</tool>
