<tool id="rnafate_evaluate" name="rnafate evaluate" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>predictions or intron scores against known labels</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $files = {'predictions': $predictions, '--labels': $labels, '--against': $against}
#silent $files.update({'--annotation': $advanced.annotation})
@LINK@
rnafate evaluate predictions @FILES@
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
@FINISH@
    ]]></command>
    <inputs>
        <param name="predictions" type="data" format="@TABLE_FORMATS@" label="Predictions" help="From rnafate predict or intron-score."/>
        <expand macro="labels" help="For introns: their coordinates or names, and a column real."/>
        <param argument="--against" type="data" format="@TABLE_FORMATS@" optional="true" label="Other predictions to compare with"/>
        <section name="advanced" title="Advanced options">
            <expand macro="label_columns" help="With none, every label that the tables share is scored."/>
            <param argument="--annotation" type="data" format="@ANNOTATION_FORMATS@" optional="true" label="Annotation" help="Needed if the labels are listed by gene."/>
            <param argument="--by-length" type="boolean" truevalue="--by-length" falsevalue="" checked="false" label="Also score each quarter of the records, by length"/>
            <param argument="--length-breaks" type="text" optional="true" label="Or ranges that start at these lengths" help="Such as 1000,4000.">
                <validator type="regex" message="Give whole numbers, separated by commas">^([1-9]\d*(,[1-9]\d*)*)?$</validator>
            </param>
            <param name="trees" type="boolean" checked="false" label="Test whether the predictions group the compartments as the labels do" help="It needs four or more labels."/>
            <param argument="--bootstrap" type="integer" value="1000" min="0" max="100000" label="Resamples for the intervals"/>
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

Evaluate on RNAs or introns that the model did not learn from, or it will look better than it is. The tool cannot tell.

**Input**

@LABELS_HELP@

**Output**

One row for each label and metric.

==============================================  ====================================================================
column                                          meaning
==============================================  ====================================================================
label                                           The label, *real* for introns, or *macro* for the mean of all labels
metric                                          See below
value, low, high                                The metric and its confidence interval
other                                           The value for the other predictions
difference, difference_low, difference_high, p  *value* minus *other*, its interval and its p-value
n, positives, negatives                         The records that were scored
left_out                                        Labelled records with no prediction
lengths                                         *all*, or a range of lengths
==============================================  ====================================================================

========================  ==============================================================================
metric                    meaning
========================  ==============================================================================
auroc                     The chance that a positive outscores a negative: 0.5 is guessing, 1 is perfect
auprc                     Average precision. Guessing gives the share of positives
accuracy                  The share of calls that are right
sensitivity, specificity  The same among the positives, and among the negatives
balanced_accuracy         The mean of those two
false_positive_rate       1 minus specificity
precision                 The share of positive calls that are right
f1, mcc                   Summaries of the calls; 1 is perfect
========================  ==============================================================================

The table of trees has ``robinson_foulds``, which is 0 when the predictions group the compartments as the labels do,
and each tree in ``newick`` form.

**Example** ::

    label    metric  value  low   high
    nuclear  auroc   0.81   0.77  0.85

This model ranks a nuclear RNA above a cytoplasmic one 81% of the time, give or take 4.
    ]]></help>
    <citations>
        <expand macro="localization_papers"/>
    </citations>
</tool>
