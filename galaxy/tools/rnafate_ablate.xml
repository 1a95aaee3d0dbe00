<tool id="rnafate_ablate" name="rnafate ablate" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>change part of each RNA and predict again</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN@ ablate @TRANSCRIPTS@
$given('--model', $model)
$given('--labels', $advanced.labels)
#if $change.what == 'segments'
    --segments
#elif $change.what == 'motifs'
    $given('--motifs', $change.motifs)
    --top $change.top
    --random-sets $change.random_sets
    --sample $change.sample
#elif $change.what == 'pwms'
    --pwms $given('', $change.pwms)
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
#elif $change.what == 'introns'
    --retained-introns $given('', $change.retained_introns)
#elif $change.what == 'variants'
    $given('--variants', $change.variants)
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
@THREADS@
    ]]></command>
    <expand macro="form_state"/>
    <inputs>
        <expand macro="transcripts"/>
        <conditional name="change">
            <param name="what" type="select" label="What to change">
                <option value="segments" selected="true">Mask the 5' UTR, the CDS and the 3' UTR in turn</option>
                <option value="windows">Slide a mask along each RNA</option>
                <option value="motifs">Mask the motifs from rnafate motifs</option>
                <option value="pwms">Mask the sites of RNA-binding proteins</option>
                <option value="introns">Retain introns (choose an annotation and its genome above)</option>
                <option value="variants">Apply variants (unvalidated; choose an annotation and its genome above)</option>
            </param>
            <when value="segments"/>
            <when value="windows">
                <param argument="--window" type="integer" value="100" min="1" label="Width of the mask (nt)"/>
                <param argument="--step" type="integer" optional="true" min="1" label="Step (nt)" help="If you leave this empty, the mask moves by a quarter of its width."/>
            </when>
            <when value="motifs">
                <param argument="--motifs" type="data" format="@TABLE_FORMATS@" label="Table of motifs"/>
                <param argument="--top" type="integer" value="10" min="1" label="Number of motifs to mask for each label"/>
                <param argument="--random-sets" type="integer" value="1000" min="0" max="100000" label="Number of random sets of motifs to compare with"/>
                <param argument="--sample" type="integer" value="50" min="3" label="Number of RNAs in that comparison"/>
            </when>
            <when value="pwms">
                <expand macro="known_motifs" argument="--pwms"/>
                <expand macro="share" argument="--min-score" value="0.9" label="Lowest score of a site" help="This is a share of the motif's best possible score."/>
                <expand macro="share" argument="--large-drop" value="0.01" label="Size of a large drop" help="A protein is flagged if masking its sites lowers the probability by this much on average."/>
                <param argument="--consistent-drop" type="float" optional="true" min="0" max="1" label="Share of RNAs in a consistent drop" help="A protein is flagged if the probability falls in this share of the RNAs. If you leave this empty, it is 72 in 366, as in RNA-GPS."/>
            </when>
            <when value="variants">
                <param argument="--variants" type="data" format="vcf,vcf_bgzip" label="Variants"/>
            </when>
            <when value="introns">
                <param argument="--retained-introns" type="data" format="@TABLE_FORMATS@" optional="true" label="Retained introns (RI) from rMATS" help="If you leave this empty, each intron of the annotation is retained in turn."/>
            </when>
        </conditional>
        <repeat name="rnas" title="RNA to change" help="If you add none, every RNA is changed.">
            <expand macro="name_entry" argument="--id" label="RNA to change" help="Type a transcript's id, or a gene's id or symbol."/>
        </repeat>
        <repeat name="wanted" title="Label to test" help="If you add none, every label is tested.">
            <expand macro="name_entry" argument="--label" label="Label to test" help="Type its name, such as nuclear or er_membrane."/>
        </repeat>
        <expand macro="model"/>
        <section name="advanced" title="Advanced options">
            <expand macro="labels" optional="true" help="If you leave this empty, the predictions decide which RNAs count as positive."/>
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

Does a mutation experiment on the model. It masks a part of each RNA with N, leaves an intron in or applies a variant, and then predicts again.
The change in probability shows what the prediction rests on. This can suggest experiments, but it does not replace them.

**Input**

@TRANSCRIPTS_HELP@

**Output**

The summary has a row for each change, label and group of RNAs.

===============================  =============================================================================
column                           meaning
===============================  =============================================================================
method, change                   What was changed
consensus, proteins              The motif that was masked, and the proteins that bind it
label                            The label whose probability is compared
group                            *all* RNAs, or those that are *positive* or *negative* for the label
rnas, genes                      How many were changed. Each gene counts once in the tests
before, after, delta             The mean probability before and after, and the difference
drops, rises                     The number of RNAs in which the probability fell, and in which it rose
called_before, called_after      The share of the RNAs that are called positive
t, p, fdr                        The paired t-test. A motif gets a low fdr only if it also beats its decoys
auroc_before, auroc_after        How well the model ranks the RNAs, if you gave labels
decoy_delta, decoy_p             What masking as many bases of decoy motifs does, and the p-value against that
large_drop, consistent_drop      1 if masking a protein's sites lowers the probability past that threshold
sample_t, random_sets, random_p  How your motifs compare with random sets, each of which has a random_t
===============================  =============================================================================

For a sliding mask, the summary instead gives the window that matters most to each RNA and label. ``z`` tells how far it stands out from the other
windows, and ``call_changes`` whether masking it changes the call. For a variant, the summary gives the transcript that moves most, and
``evidence`` reminds you that these results have not been validated against measured effects.

The table named *each change* has a row for each RNA and change. The plots show the same results.

=========================  =====================================================================
column                     meaning
=========================  =====================================================================
id, status                 The RNA, and *ok* or the reason why it was not changed
chrom, start, end, strand  Where the change is, counted from 0 and with the end excluded
segment                    Whether it is in the 5' UTR, the CDS or the 3' UTR
sites, masked_nt           How many sites of a motif were masked, and how many bases
before_LABEL, delta_LABEL  The probability of the intact RNA, and how much the change adds to it
stop_delta_LABEL           The same if a retained intron ends the CDS at its first stop codon
consequence                What a variant does to the protein, such as *frameshift*
site, site_position        The splice site whose strength the variant changes most
site_before, site_after    That site's strength without and with the variant
=========================  =====================================================================

**Example** ::

    change  label    group     before  after  delta  fdr
    utr3    nuclear  positive  0.78    0.66   -0.12  1e-08

Without their 3' UTR, the nuclear RNAs look less nuclear to the model.
    ]]></help>
    <citations>
        <expand macro="localization_papers"/>
    </citations>
</tool>
