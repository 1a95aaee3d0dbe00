<tool id="rnafate_labels" name="rnafate labels" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>turn an experiment's tables into labels</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN@ labels
#for $experiment in $experiments
    $given('', $experiment.table)
#end for
#for $experiment in $experiments
    --name=$quote(str($experiment.compartment or ''))
    --rule $experiment.rule
#end for
$given('--samples', $samples)
$given('--annotation', $annotation)
$given('--abundances', $advanced.abundances)
#for $place in $advanced.nuclear_places
    --nuclear=$quote(str($place.nuclear))
#end for
#for $place in $advanced.cytoplasmic_places
    --cytoplasmic=$quote(str($place.cytoplasmic))
#end for
#if str($enrichment.min_log2fc)
    --min-log2fc $enrichment.min_log2fc
#end if
#if str($enrichment.max_padj)
    --max-padj $enrichment.max_padj
#end if
$collapse
$enrichment.keep_unenriched
--nuclear-rci=$rci.nuclear_rci
--cytoplasmic-rci=$rci.cytoplasmic_rci
#for $line in $rci.cell_lines
    --exclude-cell-line=$quote(str($line.exclude_cell_line))
#end for
--nuclear-ratio $ratio.nuclear_ratio
--cytoplasmic-ratio $ratio.cytoplasmic_ratio
--min-fpkm $ratio.min_fpkm
--output out/labels.tsv
@THREADS@
    ]]></command>
    <expand macro="form_state"/>
    <inputs>
        <repeat name="experiments" title="Experiment" min="1">
            <param name="table" type="data" format="@TABLE_FORMATS@" label="Table" help="Give read counts or FPKMs of cell fractions, the results of DESeq2, edgeR or limma, or lncATLAS's table."/>
            <param name="compartment" argument="--name" type="text" optional="true" label="Compartment" help="Type the compartment or fraction that the table is of, such as nucleus. Leave this empty if the table's header names it.">
                <expand macro="keep_text"/>
            </param>
            <param argument="--rule" type="select" label="Kind of table">
                <option value="auto" selected="true">Judge by its columns</option>
                <option value="enrichment">Enrichment: fold changes and p-values</option>
                <option value="rci">lncATLAS: relative concentration index</option>
                <option value="fraction-ratio">FPKMs by fraction</option>
                <option value="counts">Read counts: featureCounts, HTSeq, salmon, kallisto, RSEM or a matrix</option>
            </param>
        </repeat>
        <param argument="--samples" type="data" format="@TABLE_FORMATS@" optional="true" label="Sample sheet" help="If the names of your counts do not say which fraction each sample is, give a table with the columns sample and fraction."/>
        <param argument="--annotation" type="data" format="gtf,gtf.gz,gff,gff3,gff3.gz" optional="true" label="Annotation" help="With it, each gene's label goes to one of its transcripts."/>
        <param argument="--collapse" type="boolean" truevalue="--collapse" falsevalue="" checked="false" label="Make a single label" help="All the compartments are then reduced to nuclear (1) or cytoplasmic (0)."/>
        <section name="enrichment" title="Thresholds for enrichment">
            <param argument="--min-log2fc" type="float" optional="true" min="0" label="Lowest log2 fold change" help="If you leave this empty, any change above 0 counts. RNAlight used 0.75."/>
            <param argument="--max-padj" type="float" optional="true" min="0" max="1" label="Highest adjusted p-value" help="If you leave this empty, it is 0.05. Type 1 to ignore p-values."/>
            <param argument="--keep-unenriched" type="boolean" truevalue="--keep-unenriched" falsevalue="" checked="false" label="Keep RNAs that are enriched nowhere" help="They then count as negatives."/>
        </section>
        <section name="rci" title="Thresholds for lncATLAS">
            <param argument="--nuclear-rci" type="float" value="-2" label="Nuclear index" help="An RNA is nuclear if its mean index is under this."/>
            <param argument="--cytoplasmic-rci" type="float" value="0" label="Cytoplasmic index" help="An RNA is cytoplasmic if its mean index is over this."/>
            <repeat name="cell_lines" title="Cell line to leave out" help="If you add no entry, H1 is left out.">
                <expand macro="name_entry" argument="--exclude-cell-line" label="Cell line to leave out" help="Type its name, or the word none to keep every line."/>
            </repeat>
        </section>
        <section name="ratio" title="Thresholds for counts and FPKMs">
            <expand macro="share" argument="--nuclear-ratio" value="0.4" label="Nuclear bound" help="An RNA is nuclear if the share of it in the cytoplasm is under this."/>
            <expand macro="share" argument="--cytoplasmic-ratio" value="0.6" label="Cytoplasmic bound" help="An RNA is cytoplasmic if that share is over this."/>
            <param argument="--min-fpkm" type="float" value="1" min="0" label="Lowest FPKM" help="An RNA gets a label only if some fraction has this much of it."/>
        </section>
        <section name="advanced" title="Advanced options">
            <param argument="--abundances" type="data" format="@TABLE_FORMATS@" multiple="true" optional="true" label="Transcript abundances" help="With tables from salmon, kallisto or RSEM and the annotation, each gene's most abundant transcript is labelled instead of its canonical one."/>
            <repeat name="nuclear_places" title="Nuclear compartment" help="Add one only if its name does not show that it is nuclear.">
                <expand macro="name_entry" argument="--nuclear" label="Nuclear compartment" help="Type the name of the compartment or fraction."/>
            </repeat>
            <repeat name="cytoplasmic_places" title="Cytoplasmic compartment" help="Add one only if its name does not show that it is cytoplasmic.">
                <expand macro="name_entry" argument="--cytoplasmic" label="Cytoplasmic compartment" help="Type the name of the compartment or fraction."/>
            </repeat>
        </section>
    </inputs>
    <outputs>
        <expand macro="table" name="labels" label="labels"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <repeat name="experiments">
                <param name="table" value="deseq2.tsv" ftype="tabular"/>
                <param name="compartment" value="nucleolus"/>
            </repeat>
            <section name="enrichment">
                <param name="min_log2fc" value="0.75"/>
                <param name="keep_unenriched" value="true"/>
            </section>
            <output name="labels" ftype="tabular">
                <assert_contents>
                    <has_line_matching expression="id\tnucleolus"/>
                    <has_line_matching expression="enriched\t1"/>
                    <has_line_matching expression="slightly_enriched\t0"/>
                    <has_line_matching expression="depleted\t0"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Turns the results of a localization experiment into the labels that **rnafate train** and **evaluate** take. Several tables
are merged, and an RNA on which they disagree gets no label.

====================  ======================================================================================================
table                 default rule
====================  ======================================================================================================
Read counts           An RNA is nuclear or cytoplasmic if DESeq2's test finds at least 1.5 times as much of it there
DESeq2, edgeR, limma  An RNA is in the compartment if its log2 fold change is above 0 and its adjusted p-value is under 0.05
lncATLAS              An RNA is nuclear if its mean CNRCI over the cell lines is under -2, and cytoplasmic if it is over 0
FPKMs by fraction     An RNA is nuclear if under 0.4 of it is in the cytoplasm, and cytoplasmic if over 0.6 is
====================  ======================================================================================================

If each sample's counts are a dataset of their own, add an experiment for each. A name such as *nuc_rep1* or *cytosol_2* is enough to tell its fraction.

**Output**

==================  =======================================================
column              meaning
==================  =======================================================
id                  The gene or transcript
gene_id             The gene of a transcript, if that is known
one for each label  1 is yes, 0 is no and NA is unknown
nuclear_ratio       For read counts, the log2 ratio of nucleus to cytoplasm
==================  =======================================================

**Example**

Add two experiments: DESeq2's result for the nucleolus against the whole cell, with the compartment *nucleolus*, and that for the
cytosol, with *cytosol*. You get::

    id      nucleolus  cytosol
    gene_1  1          0
    gene_2  0          1
    ]]></help>
    <citations>
        <expand macro="localization_papers"/>
    </citations>
</tool>
