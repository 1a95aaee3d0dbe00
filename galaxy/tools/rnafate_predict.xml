<tool id="rnafate_predict" name="rnafate predict" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>where each RNA goes in the cell</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN@ predict @TRANSCRIPTS@
$given('--model', $model)
--by $by $assays
--output out/predictions.tsv
@THREADS@
    ]]></command>
    <expand macro="form_state"/>
    <inputs>
        <expand macro="transcripts_or_features"/>
        <expand macro="model"/>
        <param argument="--by" type="select" label="Write one row for each">
            <option value="transcript" selected="true">Transcript</option>
            <option value="gene">Gene, with how far its isoforms differ</option>
        </param>
        <param argument="--assays" type="boolean" truevalue="--assays" falsevalue="" label="Add a column for each assay" help="These are the bundled model's estimates of what APEX-seq, ENCODE's cell lines and RNA granules would show."/>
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
        <test expect_num_outputs="1">
            <conditional name="input">
                <param name="kind" value="annotation"/>
                <param name="transcripts" value="annotation.gff3.gz" ftype="gff3.gz"/>
                <conditional name="genome">
                    <param name="source" value="server"/>
                    <param name="build" value="slice"/>
                </conditional>
            </conditional>
            <param name="by" value="gene"/>
            <param name="assays" value="true"/>
            <output name="predictions" ftype="tabular">
                <assert_contents>
                    <has_line_matching expression="id\t.*\tgranule_tis\ttranscript_id\tisoforms\t.*"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Predicts from its sequence whether each RNA goes to the nucleus, the cytosol, the ER or mitochondria.

The bundled model learned from human cell lines. Trust it less for other species and cell types, and train
your own with **rnafate train** if you have labels.

**Input**

@TRANSCRIPTS_HELP@

**Output**

The table has one row for each transcript, in the input's order, or one for each gene. The short answer is in the column ``location``.

=====================================  ===========================================================================================
column                                 meaning
=====================================  ===========================================================================================
id                                     The transcript, or the gene
status                                 *ok*, or why it could not be scored. Its numbers are then NA
rna_type, length                       *mrna* or *noncoding*, and its length in nucleotides
p_nuclear                              The probability that it is more nuclear than the median gene
light_score                            The same on RNAlight's scale, from -1 (cytoplasmic) to 1 (nuclear)
p_LABEL                                The probability for each compartment. An RNA can be in several, so these do not add up to 1
call_LABEL                             1 if that probability is at least 0.5, and otherwise 0
top_compartment                        The likeliest compartment on the side, nuclear or cytoplasmic, that is called
gene_id, gene_name                     The gene's id and symbol, if the input has them
location                               *nucleus*, *cytosol*, *er*, *mitochondrion*, or *mixed* if there is no clear preference
caution                                NA, or why the model does not apply. The location and the calls are then NA
nuclear_ratio                          The log2 ratio of nucleus to cytosol, which is 0 for the median gene
nuclear_ratio_low, nuclear_ratio_high  The ends of that ratio's 80% interval
membrane_ratio                         The log2 ratio of membrane to cytosol
apex_NAME, encode_NAME, granule_NAME   If you asked for the assays, the log2 ratio that each would measure
transcript_id, isoforms                In a gene's row, the isoform that the row describes, and how many the gene has
isoform_spread, isoform_locations      How far the isoforms differ in *p_nuclear*, and their locations
=====================================  ===========================================================================================

Your own model gives columns for its own labels instead. It also adds ``in_training``, which is 1 for an RNA that the model learned from or a close relative of one.

The compartments are the cytosol, ER membrane, mitochondrial matrix, outer mitochondrial membrane, nucleoplasm,
nucleolus, lamina and nuclear pore.

**Example**

These made-up rows show an mRNA at the ER, a nuclear noncoding RNA, and one that is too short to place::

    id     status  rna_type   length  p_nuclear  ...  location  caution
    rna_1  ok      mrna       1901    0.12       ...  er        NA
    rna_2  ok      noncoding  3756    0.91       ...  nucleus   NA
    rna_3  ok      noncoding  104     0.55       ...  NA        too_short

To list the RNAs that are placed in the nucleus, run Galaxy's **Filter** with ``c27 == 'nucleus'`` and one header line. To learn why they are
nuclear, run **rnafate explain**.
    ]]></help>
    <citations>
        <expand macro="localization_papers"/>
    </citations>
</tool>
