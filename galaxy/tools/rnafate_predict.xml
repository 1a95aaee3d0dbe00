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
--by $by $assays
--output out/predictions.tsv
@FINISH@
    ]]></command>
    <inputs>
        <expand macro="transcripts_or_features"/>
        <expand macro="model"/>
        <param argument="--by" type="select" label="One row for each">
            <option value="transcript" selected="true">Transcript</option>
            <option value="gene">Gene, with how far its isoforms differ</option>
        </param>
        <param argument="--assays" type="boolean" truevalue="--assays" falsevalue="" label="Add a column for each assay" help="The bundled model's estimates for APEX-seq, ENCODE's cell lines and RNA granules."/>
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

One row for each transcript, in the input's order, or for each gene. Your own model gives columns for its own labels.

=================  ==========================================================================================
column             meaning
=================  ==========================================================================================
id                 The transcript, or the gene
status             *ok*, or why it could not be scored; its numbers are then NA
rna_type           *mrna* or *noncoding*
length             In nucleotides
p_nuclear          The probability that it is more nuclear than the median gene
light_score        The same on RNAlight's scale, from -1 (cytoplasmic) to 1 (nuclear)
p_cytosol, ...     The probability for each compartment. An RNA can be in several, so they do not add up to 1
call_nuclear, ...  1 if that is likelier than not, else 0
top_compartment    The likeliest compartment on the side that is called
gene_id, ...       The gene's id and symbol, where the input has them
location           *nucleus*, *cytosol*, *er*, *mitochondrion*, or *mixed* for no clear preference
caution            NA, or why the model does not apply. The location and the calls are then NA
nuclear_ratio      log2 nucleus/cytosol, 0 for the median gene, followed by the ends of its 80% interval
membrane_ratio     log2 membrane/cytosol
=================  ==========================================================================================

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
