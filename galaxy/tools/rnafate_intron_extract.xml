<tool id="rnafate_intron_extract" name="rnafate intron-extract" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>list the distinct introns as BED</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN@ intron-extract $given('', $input)
$genome_of($genome)
$advanced.allow_noncanonical
--output out/introns.bed
@THREADS@
    ]]></command>
    <expand macro="form_state"/>
    <inputs>
        <param name="input" type="data" format="@INTRON_FORMATS@" label="Annotation, alignments or junctions" help="Give GTF, GFF3, BED, BAM, CRAM, SAM, PAF or one of the junction tables that are listed below."/>
        <expand macro="optional_genome" why="With a genome, unknown strands are taken from the splice motifs. Splice-site lists and Intropolis need one."/>
        <section name="advanced" title="Advanced options">
            <expand macro="allow_noncanonical"/>
        </section>
    </inputs>
    <outputs>
        <data name="introns" format="bed" from_work_dir="out/introns.bed" label="${tool.name} on ${on_string}: introns">
            <actions>
                <action name="column_names" type="metadata" default="chrom,start,end,name,score,strand,support,transcript_ids,gene_ids"/>
            </actions>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="input" value="assembly.gtf" ftype="gtf"/>
            <output name="introns" ftype="bed">
                <assert_contents>
                    <has_n_lines n="306"/>
                    <has_line_matching expression="#chrom\tstart\tend\tname\tscore\tstrand\tsupport\ttranscript_ids\tgene_ids"/>
                    <has_line_matching expression="chr19_slice\t14985\t15351\tchr19_slice:14986-15351:-\t\d+\t-\t\d+\tSTRG\.1\.1.*"/>
                </assert_contents>
                <metadata name="strandCol" value="6"/>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Makes a sorted list of the distinct introns in an annotation, in spliced alignments or in a table of junctions. The list is a BED track for a
genome browser. You do not need it for **rnafate intron-score**, which reads all these inputs directly.

With a genome, an intron of unknown strand takes the strand on which it reads GT-AG, GC-AG or AT-AC.

**Input**

@INTRONS_HELP@

**Output**

========================  ==========================================================================
column                    meaning
========================  ==========================================================================
chrom, start, end         The intron as in BED: counted from 0, with the end excluded
name                      The same as a genome browser shows it, or its name in a BED input
score                     *support*, capped at 1000
strand                    ``+``, ``-``, or ``.`` if unknown
support                   The reads that span it or, for an annotation, the transcripts that hold it
transcript_ids, gene_ids  The transcripts and genes that hold it, or NA
========================  ==========================================================================

**Example**

One exon ends at base 1000 and the next starts at 2001, in two transcripts::

    #chrom  start  end   name               score  strand  support  transcript_ids  gene_ids
    chr19   1000   2000  chr19:1001-2000:+  2      +       2        tx1,tx2         gene1
    ]]></help>
    <citations>
        <expand macro="intron_paper"/>
    </citations>
</tool>
