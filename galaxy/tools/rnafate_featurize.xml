<tool id="rnafate_featurize" name="rnafate featurize" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>turn transcripts into a table of features</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN@ featurize @TRANSCRIPTS@
--recipe $recipe
@EXTRAS@
--format $format
--output out/features.$format
@THREADS@ &&
mv out/features.$format features
    ]]></command>
    <expand macro="form_state"/>
    <inputs>
        <expand macro="transcripts"/>
        <param argument="--recipe" type="select" label="Features">
            <expand macro="recipes"/>
        </param>
        <param argument="--format" type="select" label="Format">
            <option value="tsv" selected="true">Table, for any tool</option>
            <option value="parquet">Parquet: smaller and faster, for rnafate, R and Python</option>
        </param>
        <section name="advanced" title="Advanced options">
            <expand macro="extras"/>
            <expand macro="transcript_options"/>
        </section>
    </inputs>
    <outputs>
        <data name="features" format="tabular" from_work_dir="features" label="${tool.name} on ${on_string}: features">
            <change_format>
                <when input="format" value="parquet" format="parquet"/>
            </change_format>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <conditional name="input">
                <param name="kind" value="fasta"/>
                <param name="transcripts" value="held_out.fa" ftype="fasta"/>
            </conditional>
            <param name="recipe" value="rnalight"/>
            <section name="advanced">
                <param name="extras" value="composition,rbp"/>
            </section>
            <output name="features" ftype="tabular">
                <assert_contents>
                    <has_n_lines n="21"/>
                    <has_text_matching expression="\trna:AAA\t.*gc_skew"/>
                    <has_line_matching expression="rna_100\tok\t.*"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Describes each transcript by the numbers that the models learn from. The other tools do this by themselves, so you need
it only to study the features, or to add columns of your own before **rnafate train**.

**Input**

@TRANSCRIPTS_HELP@

**Output**

The table has one row for each transcript, and thousands of columns.

================================  ======================================================================================
column                            meaning
================================  ======================================================================================
id                                The transcript
status                            *ok*, or why it has no features
rna_type, length                  *mrna* or *noncoding*, and its length in nucleotides
gene, gene_name                   Its gene's id and symbol, if they are known
recipe                            The set of features
sketch                            A fingerprint of the sequence, by which rnafate train recognizes nearly identical RNAs
rna:AAA, ...                      How frequent that k-mer is in the whole RNA
utr5:AAA, cds:AAA, utr3:AAA, ...  The same in one segment. A noncoding RNA counts as all *utr3*
orf, exons, sequence              The RNA itself, which the bundled model reads
all others                        Base composition, sequence signals and exon structure
================================  ======================================================================================

**Example**

With RNAlight's features, an RNA that is rich in U has a high ``rna:TTT``: k-mers are written with T for U.
    ]]></help>
    <citations>
        <expand macro="localization_papers"/>
    </citations>
</tool>
