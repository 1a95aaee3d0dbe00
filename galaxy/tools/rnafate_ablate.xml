<tool id="rnafate_ablate" name="rnafate ablate" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>change part of each RNA and predict again</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $files = {'--model': $model, '--labels': $advanced.labels}
#if $change.what == 'motifs'
    #silent $files.update({'--motifs': $change.motifs})
#elif $change.what == 'pwms'
    #silent $files.update({'--pwms': $change.pwms})
#elif $change.what == 'variants'
    #silent $files.update({'--variants': $change.variants})
#elif $change.what == 'introns'
    #silent $files.update({'--retained-introns': $change.retained_introns})
#end if
@TRANSCRIPT_FILES@
@LINK@
rnafate ablate @TRANSCRIPTS@ @FILES@
#if $change.what == 'segments'
    --segments
#elif $change.what == 'motifs'
    --top $change.top
    --random-sets $change.random_sets
    --sample $change.sample
#elif $change.what == 'pwms'
    #if not $change.pwms
        --pwms
    #end if
    #if $change.species
        --species=$quote(str($change.species))
    #end if
    --min-score $change.min_score
    --large-drop $change.large_drop
    #if str($change.consistent_drop)
        --consistent-drop $change.consistent_drop
    #end if
#elif $change.what == 'windows'
    --windows
    --window $change.window
    #if str($change.step)
        --step $change.step
    #end if
#elif $change.what == 'introns' and not $change.retained_introns
    --retained-introns
#end if
#for $rna in $rnas
    --id=$quote(str($rna.id))
#end for
#for $entry in $wanted
    --label=$quote(str($entry.label))
#end for
--fdr $advanced.fdr
--seed $advanced.seed
--output out
--plot-format $plot_format
@FINISH@
    ]]></command>
    <inputs>
        <expand macro="transcripts"/>
        <conditional name="change">
            <param name="what" type="select" label="What to change">
                <option value="segments" selected="true">Mask the 5' UTR, the CDS and the 3' UTR in turn</option>
                <option value="windows">Slide a mask along each RNA</option>
                <option value="motifs">Mask the motifs from rnafate motifs</option>
                <option value="pwms">Mask the sites of RNA-binding proteins</option>
                <option value="introns">Retain introns (needs an annotation and its genome, above)</option>
                <option value="variants">Apply variants (unvalidated; needs an annotation and its genome, above)</option>
            </param>
            <when value="segments"/>
            <when value="windows">
                <param argument="--window" type="integer" value="100" min="1" label="Width of the mask (nt)"/>
                <param argument="--step" type="integer" optional="true" min="1" label="Step (nt)" help="If empty: a quarter of the width."/>
            </when>
            <when value="motifs">
                <param argument="--motifs" type="data" format="@TABLE_FORMATS@" label="Table of motifs"/>
                <param argument="--top" type="integer" value="10" min="1" label="Motifs of each label to mask"/>
                <param argument="--random-sets" type="integer" value="1000" min="0" max="100000" label="Sets of random motifs to compare with"/>
                <param argument="--sample" type="integer" value="50" min="3" label="RNAs to make that comparison on"/>
            </when>
            <when value="pwms">
                <expand macro="known_motifs" argument="--pwms"/>
                <expand macro="share" argument="--min-score" value="0.9" label="A site has this share of the motif's best score"/>
                <expand macro="share" argument="--large-drop" value="0.01" label="Flag a mean drop in probability of"/>
                <param argument="--consistent-drop" type="float" optional="true" min="0" max="1" label="Flag a drop in this share of the RNAs" help="If empty: RNA-GPS's 72 in 366."/>
            </when>
            <when value="variants">
                <param argument="--variants" type="data" format="vcf,vcf_bgzip" label="Variants"/>
            </when>
            <when value="introns">
                <param argument="--retained-introns" type="data" format="@TABLE_FORMATS@" optional="true" label="Retained introns (RI) from rMATS" help="If empty: each intron of the annotation in turn."/>
            </when>
        </conditional>
        <repeat name="rnas" title="RNA to change" help="With none, all are changed.">
            <expand macro="name_entry" argument="--id" label="Its id"/>
        </repeat>
        <repeat name="wanted" title="Label to test" help="With none, all are tested.">
            <expand macro="name_entry" argument="--label" label="Its name"/>
        </repeat>
        <expand macro="model"/>
        <section name="advanced" title="Advanced options">
            <expand macro="labels" optional="true" help="If empty, the predictions say which RNAs are positive."/>
            <expand macro="share" argument="--fdr" value="0.05" label="False discovery rate of a significant change"/>
            <expand macro="transcript_options"/>
            <expand macro="seed"/>
        </section>
        <expand macro="plot_format"/>
    </inputs>
    <outputs>
        <expand macro="table" name="tests" label="summary"/>
        <expand macro="table" name="changes" label="each change"/>
        <expand macro="table" name="random_sets" label="random sets">
            <filter>change['what'] == 'motifs'</filter>
        </expand>
        <expand macro="pictures" name="plots" label="plots" folder="out"/>
        <expand macro="drawings" folder="out"/>
    </outputs>
    <tests>
        <test expect_num_outputs="3">
            <conditional name="input">
                <param name="kind" value="fasta"/>
                <param name="transcripts" value="transcripts.fa" ftype="fasta"/>
            </conditional>
            <conditional name="change">
                <param name="what" value="windows"/>
                <param name="window" value="300"/>
                <param name="step" value="150"/>
            </conditional>
            <repeat name="rnas">
                <param name="id" value="ENST00000418543"/>
            </repeat>
            <output name="tests" ftype="tabular">
                <assert_contents>
                    <has_line_matching expression="windows\tENST00000418543\t.*nuclear\t.*"/>
                </assert_contents>
            </output>
            <output name="changes" ftype="tabular">
                <assert_contents>
                    <has_text text="delta_nuclear"/>
                    <has_text_matching expression="\t150\t450\t"/>
                    <not_has_text text="ENST00000597961"/>
                </assert_contents>
            </output>
            <output_collection name="plots" type="list" count="1"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Does a mutation experiment on the model: it masks a part of each RNA with N, leaves an intron in or applies a variant, and predicts again. The change
in probability shows what the model's prediction rests on. It suggests experiments, and does not replace them.

**Input**

@TRANSCRIPTS_HELP@

**Output**

The summary has a row for each change, label and group of RNAs.

===============================  ====================================================================
column                           meaning
===============================  ====================================================================
method, change                   What was changed
label                            The label whose probability is compared
group                            *all* RNAs, or those that are *positive* or *negative* for the label
rnas, genes                      How many were changed. Each gene counts once in the tests
before, after, delta             The mean probability, and its change
drops, rises                     The RNAs in which it fell, and rose
called_before, called_after      The share that is called positive
t, p, fdr                        The paired t-test. A motif's fdr also needs it to beat random words
auroc_before, auroc_after        With labels: how well the model ranks the RNAs
large_drop, consistent_drop      For proteins: 1 if the drop passes that threshold
sample_t, random_sets, random_p  For motifs: how they compare with random ones
===============================  ====================================================================

For a sliding mask, it has instead the deciding window of each RNA and label: its ``start``, ``end`` and ``segment``, its ``delta``,
how far that stands out from the other windows (``z``), and whether the call changes.

For variants, it has the transcript that moves most, and the splice site whose strength changes most. These are unvalidated.

The table of each change has a row for each RNA and change, with ``delta_LABEL`` and ``before_LABEL``. The plots show the same.

**Example** ::

    change  label    group     before  after  delta  fdr
    utr3    nuclear  positive  0.78    0.66   -0.12  1e-08

Without their 3' UTR, the nuclear RNAs look less nuclear to the model.
    ]]></help>
    <citations>
        <expand macro="localization_papers"/>
    </citations>
</tool>
