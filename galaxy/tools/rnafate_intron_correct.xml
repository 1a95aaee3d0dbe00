<tool id="rnafate_intron_correct" name="rnafate intron-correct" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>move misplaced junctions in an assembly</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN@ intron-correct $given('', $annotation)
$given('--scores', $scores)
$genome_of($genome)
--output out/corrected
--changes out/changes.tsv
@THREADS@
    ]]></command>
    <expand macro="form_state"/>
    <inputs>
        <!-- The output takes this dataset's type and is not compressed, so Galaxy is left to unpack a gzipped one. -->
        <param name="annotation" type="data" format="gtf,gff,gff3,bed" label="Annotation or assembly" help="Give GTF, GFF3 or BED12."/>
        <param argument="--scores" type="data" format="@TABLE_FORMATS@" label="Intron scores" help="Choose the table that rnafate intron-score made of it."/>
        <expand macro="optional_genome" why="The genome is used only to check that no coding region gains a stop codon."/>
    </inputs>
    <outputs>
        <data name="corrected" format_source="annotation" from_work_dir="out/corrected" label="${tool.name} on ${on_string}: corrected annotation"/>
        <expand macro="table" name="changes" label="changes"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="annotation" value="assembly.gtf" ftype="gtf"/>
            <param name="scores" value="corrections.tsv" ftype="tabular"/>
            <output name="corrected" ftype="gtf">
                <assert_contents>
                    <has_text text="150181"/>
                    <not_has_text text="&#9;150172&#9;"/>
                </assert_contents>
            </output>
            <output name="changes" ftype="tabular">
                <assert_contents>
                    <has_line_matching expression="STRG\.19\.7\tSTRG\.19\tmoved\tchr19_slice\t149989\t150171\t-\t149989\t150180\t.*"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Moves each junction that **rnafate intron-score** gave the action *correct* to its likelier place, and flips any transcript that is on the wrong
strand. If a transcript then becomes the same as another, the two are merged. Give the result to **rnafate intron-filter**, with the same scores.

**Output**

The corrected annotation keeps the input's format, order and attributes. If a move breaks a coding region (CDS), the CDS is taken out and
its transcript stays.

The table lists every change.

==============================  ==============================================================
column                          meaning
==============================  ==============================================================
transcript_id, gene_id          The transcript and its gene
change                          *moved*, *flipped*, *merged*, *cds_removed* or *not_corrected*
chrom, start, end, strand       The intron as it was, counted from 0 and with the end excluded
new_start, new_end, new_strand  The intron as it is now
confidence                      The probability that the correction is right
merged_into                     The transcript that takes the place of a merged one
==============================  ==============================================================
    ]]></help>
    <citations>
        <expand macro="intron_paper"/>
    </citations>
</tool>
