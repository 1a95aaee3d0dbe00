<tool id="rnafate_evaluate" name="rnafate evaluate" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>predictions or intron scores against known labels</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN@ evaluate $given('', $predictions)
$given('--labels', $labels)
$given('--against', $against)
$given('--annotation', $advanced.annotation)
@LABEL_COLUMNS@
$advanced.by_length
#if $advanced.length_breaks
    --length-breaks '$advanced.length_breaks'
#end if
#if $advanced.trees
    --clustering out/clustering.tsv
#end if
--bootstrap $advanced.bootstrap
--confidence $advanced.confidence
--seed $advanced.seed
--output out/metrics.tsv
@THREADS@
    ]]></command>
    <expand macro="form_state"/>
    <inputs>
        <param name="predictions" type="data" format="@TABLE_FORMATS@" label="Predictions" help="Choose a table from rnafate predict or rnafate intron-score."/>
        <expand macro="labels" help="For introns, it has their coordinates or names and a column named real."/>
        <param argument="--against" type="data" format="@TABLE_FORMATS@" optional="true" label="Other predictions to compare with"/>
        <section name="advanced" title="Advanced options">
            <expand macro="label_columns" help="If you add none, every label that the two tables share is scored."/>
            <param argument="--annotation" type="data" format="@ANNOTATION_FORMATS@" optional="true" label="Annotation" help="You need this only if the labels are listed by gene."/>
            <param argument="--by-length" type="boolean" truevalue="--by-length" falsevalue="" checked="false" label="Also score by length" help="The records are sorted by length and scored in four equal groups."/>
            <param argument="--length-breaks" type="text" optional="true" label="Lengths that start a new group" help="To choose the groups yourself, type lengths such as 1000,4000.">
                <validator type="regex" message="Give whole numbers, separated by commas">^([1-9]\d*(,[1-9]\d*)*)?$</validator>
            </param>
            <param name="trees" argument="--clustering" type="boolean" checked="false" label="Make co-localization trees" help="They test whether the predictions group the compartments as the labels do. This needs four or more labels."/>
            <param argument="--bootstrap" type="integer" value="1000" min="0" max="100000" label="Number of resamples for the intervals"/>
            <param argument="--confidence" type="float" value="0.95" min="0.5" max="0.999" label="Confidence of the intervals"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="table" name="metrics" label="metrics"/>
        <expand macro="table" name="clustering" label="co-localization trees">
            <filter>advanced['trees']</filter>
        </expand>
    </outputs>
    <tests>
        <!-- 10 nuclear and 10 other RNAs, with one pair in the wrong order -->
        <test expect_num_outputs="1">
            <param name="predictions" value="predictions.tsv" ftype="tabular"/>
            <param name="labels" value="labels.tsv" ftype="tabular"/>
            <output name="metrics" ftype="tabular">
                <assert_contents>
                    <has_line_matching expression="nuclear\tauroc\t0\.99\t.*"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Measures how well predictions agree with what is known, and whether one set of predictions beats another.

Evaluate a model on RNAs or introns that it did not learn from, or it will look better than it is. Predictions from your own localization
model mark the RNAs that it learned from, and this tool leaves those out. For other predictions it cannot tell.

**Input**

@LABELS_HELP@

**Output**

The table has one row for each label and metric.

==============================================  =====================================================================================
column                                          meaning
==============================================  =====================================================================================
label                                           The label, *real* for introns, or *macro* for the mean of all labels
metric                                          One of the metrics below
value, low, high                                The metric and its confidence interval
other                                           The same metric for the other predictions
difference, difference_low, difference_high, p  *value* minus *other*, with its interval and its p-value
n, positives, negatives                         How many records were scored
left_out, in_training                           How many labelled records were left out, and how many of those the model learned from
lengths                                         *all*, or a range of lengths
==============================================  =====================================================================================

==============================  =====================================================================================
metric                          meaning
==============================  =====================================================================================
auroc                           The chance that a positive outscores a negative. Guessing gives 0.5, and 1 is perfect
auprc                           The average precision. Guessing gives the share of positives
accuracy                        The share of the calls that are right
sensitivity, specificity        The same share among the positives, and among the negatives
balanced_accuracy               The mean of those two
false_positive_rate             1 minus the specificity
precision                       The share of the positive calls that are right
f1, mcc                         Two summaries of the calls, for which 1 is perfect
spearman, pearson               How well the predictions of a measured number correlate with it
rms_error, mean_absolute_error  How far those predictions are from the measurements
coverage                        The share of the measurements that lie within the predicted interval
==============================  =====================================================================================

The table of trees gives each ``tree`` in ``newick`` form. Its ``robinson_foulds`` distance is 0 when the predictions group the compartments
as the labels do.

**Example** ::

    label    metric  value  low   high
    nuclear  auroc   0.81   0.77  0.85

This model ranks a nuclear RNA above a cytoplasmic one 81% of the time, and the true figure is probably between 77% and 85%.
    ]]></help>
    <citations>
        <expand macro="localization_papers"/>
    </citations>
</tool>
