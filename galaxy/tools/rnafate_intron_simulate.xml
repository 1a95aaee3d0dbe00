<tool id="rnafate_intron_simulate" name="rnafate intron-simulate" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>make false introns from simulated long reads</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN@ intron-simulate $given('', $annotation)
$genome_of($genome)
--profile $profile
--reads $reads
#if str($advanced.error_rate)
    --error-rate $advanced.error_rate
#end if
$advanced.allow_noncanonical
--seed $advanced.seed
--output out/introns.bed
@THREADS@
    ]]></command>
    <expand macro="form_state"/>
    <inputs>
        <param name="annotation" type="data" format="@ANNOTATION_FORMATS@" label="Reference annotation" help="Give the true transcripts as GTF, GFF3 or BED12."/>
        <expand macro="genome"/>
        <param argument="--profile" type="select" label="Sequencer">
            <option value="ont" selected="true">Oxford Nanopore (7% errors)</option>
            <option value="ont-r10">Oxford Nanopore R10 (2%)</option>
            <option value="pacbio">PacBio HiFi (0.5%)</option>
            <option value="pacbio-clr">PacBio CLR (13%)</option>
        </param>
        <param argument="--reads" type="integer" value="20000" min="1" max="1000000000" label="Number of reads to simulate"/>
        <section name="advanced" title="Advanced options">
            <param argument="--error-rate" type="float" optional="true" min="0" max="0.3" label="Errors per base" help="If you leave this empty, the sequencer's rate is used."/>
            <expand macro="allow_noncanonical"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <data name="introns" format="bed" from_work_dir="out/introns.bed" label="${tool.name} on ${on_string}: false introns">
            <actions>
                <action name="column_names" type="metadata" default="chrom,start,end,name,score,strand,support"/>
            </actions>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="annotation" value="annotation.gff3.gz" ftype="gff3.gz"/>
            <conditional name="genome">
                <param name="source" value="server"/>
                <param name="build" value="slice"/>
            </conditional>
            <param name="reads" value="200"/>
            <section name="advanced">
                <param name="error_rate" value="0.1"/>
            </section>
            <output name="introns" ftype="bed">
                <assert_contents>
                    <has_line_matching expression="#chrom\tstart\tend\tname\tscore\tstrand\tsupport"/>
                    <has_line_matching expression="chr19_slice\t\d+\t\d+\t.*" min="3"/>
                    <not_has_text text="chr19_slice:15526-15702:-"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Makes examples of misaligned introns for **rnafate intron-train**. It simulates long reads of the annotated transcripts, with a
sequencer's errors, and aligns them with minimap2. Any intron in the alignments that the annotation lacks is false.

Indexing a large genome needs many gigabytes of memory.

**Output**

=================  ===========================================================
column             meaning
=================  ===========================================================
chrom, start, end  The intron as in BED: counted from 0, with the end excluded
name               The same as a genome browser shows it
score              *support*, capped at 1000
strand             As the aligner gave it
support            The simulated reads that were aligned with it
=================  ===========================================================

**Example**

The annotated intron is chr19:1001-2000, and errors moved one read's acceptor by 12 bases::

    #chrom  start  end   name               score  strand  support
    chr19   1000   2012  chr19:1001-2012:+  1      +       1
    ]]></help>
    <citations>
        <expand macro="intron_paper"/>
    </citations>
</tool>
