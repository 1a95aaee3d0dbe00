<tool id="rnafate_intron_extract" name="rnafate intron-extract" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>list the distinct introns as BED</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $files = {'input': $input}
@GENOME_FILE@
@LINK@
rnafate intron-extract input @GENOME@ @FILES@
$advanced.allow_noncanonical
--output out/introns.bed
@FINISH@
    ]]></command>
    <inputs>
        <param name="input" type="data" format="@INTRON_FORMATS@" label="Annotation, alignments or junctions" help="GTF, GFF3, BED, BAM, or junctions from STAR, regtools or recount3."/>
        <expand macro="genome">
            <option value="none" selected="true">No genome: leave unknown strands unknown</option>
            <token name="whens">
                <when value="none"/>
            </token>
        </expand>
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

Lists each distinct intron of an annotation, of spliced alignments or of a table of junctions, sorted, as a BED track for a
genome browser. **rnafate intron-score** reads all these inputs directly, so you need this tool only for the list.

With a genome, an intron of unknown strand takes the strand on which it reads GT-AG, GC-AG or AT-AC.

**Output**

========================  ==========================================================================
column                    meaning
========================  ==========================================================================
chrom, start, end         The intron as in BED: counted from 0, with the end excluded
name                      The same as a genome browser shows it, or its name in a BED input
score                     *support*, capped at 1000
strand                    ``+``, ``-``, or ``.`` if unknown
support                   The reads that span it or, for an annotation, the transcripts that hold it
transcript_ids, gene_ids  Those that hold it, or NA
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
