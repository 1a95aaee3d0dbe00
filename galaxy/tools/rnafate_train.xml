<tool id="rnafate_train" name="rnafate train" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>a localization model on your own labels</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN@ train @TRANSCRIPTS@
$given('--labels', $labels)
@LABEL_COLUMNS@
$advanced.as_numbers
$advanced.from_scratch
#if $advanced.recipe
    --recipe $advanced.recipe
#end if
@EXTRAS@
#if $advanced.learner
    --learner $advanced.learner
#end if
--search $advanced.search
--folds $advanced.folds
--seed $advanced.seed
--output out/model
--metrics out/metrics.tsv
@THREADS@
    ]]></command>
    <expand macro="form_state"/>
    <inputs>
        <expand macro="transcripts_or_features"/>
        <expand macro="labels"/>
        <section name="advanced" title="Advanced options">
            <expand macro="label_columns" help="Add a label, or a column of measured numbers such as nuclear_ratio. If you add none, every column of 0 and 1 is learned."/>
            <param argument="--as-numbers" type="boolean" truevalue="--as-numbers" falsevalue="" checked="false" label="The columns are measured numbers" help="Choose Yes if your measurements all lie between 0 and 1, or they would be taken for labels."/>
            <param argument="--from-scratch" type="boolean" truevalue="--from-scratch" falsevalue="" checked="false" label="Train from scratch" help="Your model then makes no use of the bundled human model."/>
            <param argument="--recipe" type="select" optional="true" label="Features" help="If you choose none, a table of features keeps its own, and other input gets rnafate's.">
                <expand macro="recipes" selected="false"/>
            </param>
            <expand macro="extras"/>
            <param argument="--learner" type="select" optional="true" label="Learner" help="If you choose none, RNA-GPS's features get a random forest and the others get LightGBM.">
                <option value="lightgbm">LightGBM</option>
                <option value="xgboost">XGBoost</option>
                <option value="forest">Random forest</option>
            </param>
            <param argument="--search" type="integer" value="0" min="0" label="Number of random settings of the learner to try" help="The best one is kept. Each takes about as long as one training."/>
            <param argument="--folds" type="integer" value="5" min="2" label="Cross-validation folds"/>
            <expand macro="transcript_options"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <data name="model" format="zip" from_work_dir="out/model" label="${tool.name} on ${on_string}: model"/>
        <expand macro="table" name="metrics" label="cross-validated metrics"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <conditional name="input">
                <param name="kind" value="fasta"/>
                <param name="transcripts" value="training.fa" ftype="fasta"/>
            </conditional>
            <param name="labels" value="labels.tsv" ftype="tabular"/>
            <section name="advanced">
                <repeat name="label_columns">
                    <param name="label_column" value="nuclear"/>
                </repeat>
                <param name="recipe" value="rnalight"/>
                <param name="learner" value="xgboost"/>
                <param name="folds" value="2"/>
            </section>
            <output name="model" ftype="zip">
                <assert_contents>
                    <has_archive_member path="model.json">
                        <has_text text="xgboost"/>
                        <has_text text="rnalight"/>
                    </has_archive_member>
                </assert_contents>
            </output>
            <output name="metrics" ftype="tabular">
                <assert_contents>
                    <has_n_lines n="2"/>
                    <has_text_matching expression="part\tlabel\t.*auroc.*\nsequence\tnuclear\t"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Learns where RNAs go from your own experiment, for any species, cell type or compartment. Choose the model as
*Your own model* in **rnafate predict**, **explain** and **ablate**.

**Input**

@TRANSCRIPTS_HELP@

@LABELS_HELP@

**Output**

@MODEL_HELP@

The metrics come from cross-validation: each RNA is scored by a model that saw neither it nor its isoforms.

============================  =============================================================================================
column                        meaning
============================  =============================================================================================
part                          *sequence*, or *exons* for the model that is used when the exon structure is known
label                         The label
auroc                         The chance that a positive RNA outscores a negative one. Guessing gives 0.5, and 1 is perfect
auprc                         The average precision. Guessing gives the share of positives
positives, negatives          How many RNAs have the label, and how many are known not to
calibration_error             The mean gap between the predicted and the observed rates
threshold                     The lowest probability that is called positive
sensitivity, specificity      The shares of the positives and of the negatives that are then called correctly
n                             For a measured number, how many RNAs have it
spearman, pearson, rms_error  How well the predictions correlate with that number, and how far they are from it
============================  =============================================================================================

**Example**

An ``auroc`` of 0.8 for *nuclear* means that the model ranks a nuclear RNA above a cytoplasmic one four times in five.
    ]]></help>
    <citations>
        <expand macro="localization_papers"/>
    </citations>
</tool>
