<tool id="rnafate_report" name="rnafate report" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>gather results into one page</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN@ report $given('', $tables)
--title=$quote(str($title))
--output out/report.html
--findings out/findings.txt
--summary out/summary.tsv
--plots out/plots
--plot-format $plot_format
@THREADS@
    ]]></command>
    <expand macro="form_state"/>
    <inputs>
        <param name="tables" type="data" format="@TABLE_FORMATS@,@ANNOTATION_FORMATS@" multiple="true" label="Results" help="Choose any tables from the other rnafate tools, in any order, or a collection of them. Add the annotation to have the isoforms drawn."/>
        <param argument="--title" type="text" optional="false" value="rnafate report" label="Heading">
            <expand macro="keep_text"/>
        </param>
        <expand macro="plot_format"/>
    </inputs>
    <outputs>
        <data name="report" format="html" from_work_dir="out/report.html" label="${tool.name} on ${on_string}: report"/>
        <data name="findings" format="txt" from_work_dir="out/findings.txt" label="${tool.name} on ${on_string}: findings"/>
        <expand macro="table" name="summary" label="summary"/>
        <expand macro="pictures" name="plots" label="plots" folder="out/plots"/>
        <expand macro="drawings" folder="out/plots"/>
    </outputs>
    <tests>
        <test expect_num_outputs="4">
            <param name="tables" value="predictions.tsv" ftype="tabular"/>
            <param name="title" value="Day 3's &lt;b&gt; $HOME"/>
            <output name="report" ftype="html">
                <assert_contents>
                    <has_text_matching expression="Day 3(.|&amp;#39;|&amp;#x27;)s &amp;lt;b&amp;gt; \$HOME"/>
                    <has_text text="rna_81"/>
                </assert_contents>
            </output>
            <output name="findings" ftype="txt">
                <assert_contents>
                    <has_text_matching expression="\b10\b.*nuclear"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Makes one page from the results that you give it. The page leads with the findings: which introns were rejected and why, where the RNAs go,
the features and motifs behind that, and how good the model is. Type a gene into its search box to see its isoforms, their
introns, their places and the reasons. You can search, sort, filter and download its tables.

If you give a collection, each sample's results appear under its name in the collection.

**Output**

========  ==============================================================================================
output    what it holds
========  ==============================================================================================
report    The page. It needs no other file, so you can download it and send it on
findings  The page's findings as plain text
summary   The main figures in one row. To compare samples, give this tool the summaries of their reports
plots     Each of the page's plots as a PNG picture
========  ==============================================================================================

In the summary, ``sample`` is the heading that you typed. The row counts the ``introns``, the transcripts that were ``mended`` or ``removed``, and the ``rnas``.
It also gives ``percent_real`` for the introns, and ``percent_caution``, ``percent_nuclear`` and ``percent_er`` for the RNAs.

If Galaxy shows the page as plain text or without its style, download it and open it in your browser, or ask the
server's administrator to allow this tool's HTML. The findings and plots show on any server.

**Example**

After cleaning an assembly and predicting, choose three datasets: the intron scores, the removed transcripts and the predictions.
    ]]></help>
    <citations>
        <expand macro="localization_papers"/>
        <expand macro="intron_paper"/>
    </citations>
</tool>
