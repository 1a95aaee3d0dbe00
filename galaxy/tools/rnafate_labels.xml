<tool id="rnafate_labels" name="rnafate labels" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>turn an experiment's tables into labels</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $files = {'--annotation': $annotation, '--samples': $samples}
## A file's name would be taken for its compartment, unless it ends in .dat.
#for $number, $experiment in enumerate($experiments, 1)
    #silent $files.update({'table_%d.dat' % $number: $experiment.table})
#end for
@LINK@
rnafate labels
#for $number in range(1, len($experiments) + 1)
    table_${number}.dat
#end for
#for $experiment in $experiments
    --name=$quote(str($experiment.compartment or ''))
    --rule $experiment.rule
#end for
@FILES@
#for $dataset in $advanced.abundances
    #if $dataset
        --abundances '$dataset'
    #end if
#end for
#for $place in $advanced.places
    #if $place.side == 'nuclear'
        --nuclear=$quote(str($place.place))
    #else
        --cytoplasmic=$quote(str($place.place))
    #end if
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
@FINISH@
    ]]></command>
    <inputs>
        <repeat name="experiments" title="Experiment" min="1">
            <param name="table" type="data" format="@TABLE_FORMATS@" label="Table" help="Read counts of the fractions; DESeq2, edgeR or limma results, lncATLAS's table, or FPKMs by cell fraction."/>
            <param name="compartment" argument="--name" type="text" optional="true" label="Its compartment" help="Such as nucleus. For the counts of one sample, its fraction. Leave this empty if the header names the compartments or fractions.">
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
        <param argument="--samples" type="data" format="@TABLE_FORMATS@" optional="true" label="Sample sheet" help="For a matrix of counts whose headers do not name the fractions: a table with the columns sample and fraction."/>
        <param argument="--annotation" type="data" format="gtf,gtf.gz,gff,gff3,gff3.gz" optional="true" label="Annotation" help="With it, each gene's label goes to one of its transcripts."/>
        <param argument="--collapse" type="boolean" truevalue="--collapse" falsevalue="" checked="false" label="Make one label, nuclear or cytoplasmic, of all the compartments"/>
        <section name="enrichment" title="Thresholds for enrichment">
            <param argument="--min-log2fc" type="float" optional="true" min="0" label="Least log2 fold change" help="If empty: any above 0. RNAlight's is 0.75."/>
            <param argument="--max-padj" type="float" optional="true" min="0" max="1" label="The adjusted p-value must be under" help="If empty: 0.05. 1 ignores p-values."/>
            <param argument="--keep-unenriched" type="boolean" truevalue="--keep-unenriched" falsevalue="" checked="false" label="Keep RNAs that are enriched nowhere, as negatives"/>
        </section>
        <section name="rci" title="Thresholds for lncATLAS">
            <param argument="--nuclear-rci" type="float" value="-2" label="Nuclear if the mean index is under"/>
            <param argument="--cytoplasmic-rci" type="float" value="0" label="Cytoplasmic if it is over"/>
            <repeat name="cell_lines" title="Cell line to leave out" help="With no entry, H1 is left out. Enter none to keep all.">
                <expand macro="name_entry" argument="--exclude-cell-line" label="Its name"/>
            </repeat>
        </section>
        <section name="ratio" title="Thresholds for counts and FPKMs">
            <expand macro="share" argument="--nuclear-ratio" value="0.4" label="Nuclear if the cytoplasmic share is under"/>
            <expand macro="share" argument="--cytoplasmic-ratio" value="0.6" label="Cytoplasmic if it is over"/>
            <param argument="--min-fpkm" type="float" value="1" min="0" label="Some fraction must have this FPKM"/>
        </section>
        <section name="advanced" title="Advanced options">
            <param argument="--abundances" type="data" format="@TABLE_FORMATS@" multiple="true" optional="true" label="Transcript abundances" help="From salmon, kallisto or RSEM; needs the annotation. The most abundant transcript is then labelled, rather than the canonical one."/>
            <repeat name="places" title="Compartment or fraction whose name does not say its side">
                <param name="place" type="text" optional="false" label="Its name">
                    <expand macro="keep_text"/>
                    <validator type="empty_field"/>
                </param>
                <param name="side" type="select" label="It is">
                    <option value="nuclear">nuclear</option>
                    <option value="cytoplasmic">cytoplasmic</option>
                </param>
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

====================  =========================================================================================
table                 default rule
====================  =========================================================================================
Read counts           Normalized and tested by DESeq2's method; gives nuclear and the log2 nuclear_ratio
DESeq2, edgeR, limma  In the compartment if the log2 fold change is above 0 and the adjusted p-value under 0.05
lncATLAS              Nuclear if the mean CNRCI of the cell lines is under -2, cytoplasmic if over 0
FPKMs by fraction     Nuclear if cytoplasmic / (cytoplasmic + nuclear) is under 0.4, cytoplasmic if over 0.6
====================  =========================================================================================

**Output**

==================  ==========================================
column              meaning
==================  ==========================================
id                  The gene or transcript
gene_id             The gene of a transcript, if that is known
one for each label  1 is yes, 0 is no and NA is unknown
==================  ==========================================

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
