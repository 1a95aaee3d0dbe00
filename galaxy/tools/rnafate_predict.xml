<tool id="rnafate_predict" name="rnafate predict" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>where each RNA goes in the cell</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $files = {'--model': $model}
@TRANSCRIPT_FILES@
@LINK@
rnafate predict @TRANSCRIPTS@ @FILES@
--output out/predictions.tsv
@FINISH@
    ]]></command>
    <inputs>
        <expand macro="transcripts_or_features"/>
        <expand macro="model"/>
        <section name="advanced" title="Advanced options">
            <expand macro="transcript_options"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="table" name="predictions" label="predictions"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <conditional name="input">
                <param name="kind" value="annotation"/>
                <param name="transcripts" value="annotation.gff3.gz" ftype="gff3.gz"/>
                <conditional name="genome">
                    <param name="source" value="server"/>
                    <param name="build" value="slice"/>
                </conditional>
            </conditional>
            <output name="predictions" ftype="tabular">
                <assert_contents>
                    <has_n_lines n="192"/>
                    <has_line_matching expression="id\tstatus\trna_type\tlength\tp_nuclear\tlight_score\tp_cytosol\t.*"/>
                    <has_line_matching expression="ENST00000418543\tok\tmrna\t1457\t0\.\d+\t.*"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Predicts from its sequence whether each RNA stays in the nucleus, and in which of eight compartments it is enriched.

The bundled models learned from human cell lines. Trust them less for other species and cell types, and train
your own with **rnafate train** if you have labels.

**Input**

@TRANSCRIPTS_HELP@

**Output**

One row for each transcript, in the input's order. Your own model gives columns for its own labels.

=================  ==========================================================================================
column             meaning
=================  ==========================================================================================
id                 The transcript
status             *ok*, or why it could not be scored; its numbers are then NA
rna_type           *mrna* or *noncoding*
length             In nucleotides
p_nuclear          The probability that it is nuclear rather than cytoplasmic
light_score        The same on RNAlight's scale, from -1 (cytoplasmic) to 1 (nuclear)
p_cytosol, ...     The probability for each compartment. An RNA can be in several, so they do not add up to 1
call_nuclear, ...  1 if the probability passes that label's threshold, else 0
top_compartment    The compartment with the highest probability
=================  ==========================================================================================

The compartments are the cytosol, ER membrane, mitochondrial matrix, outer mitochondrial membrane, nucleoplasm,
nucleolus, lamina and nuclear pore. For a rare one the threshold is far below 0.5, so a call means *likelier than for most RNAs*:
rank candidates by probability.

**Example**

These made-up rows show a cytoplasmic mRNA at the ER, and a nuclear noncoding RNA::

    id     status  rna_type   length  p_nuclear  ...  top_compartment
    rna_1  ok      mrna       1901    0.12       ...  er_membrane
    rna_2  ok      noncoding  3756    0.91       ...  nucleoplasm

To list the RNAs that are likelier nuclear than not, run Galaxy's **Filter** with ``c5 > 0.5`` and one header line. To learn why they are
nuclear, run **rnafate explain**.
    ]]></help>
    <citations>
        <expand macro="localization_papers"/>
    </citations>
</tool>
