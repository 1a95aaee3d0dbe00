<tool id="rnafate_explain" name="rnafate explain" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>which features decide the predictions</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN@ explain @TRANSCRIPTS@
$given('--model', $model)
#if $input.kind == 'introns'
    #set $annotation = $input.annotation
    #set $junctions = $input.junctions
    #set $evidence = $input.evidence
    --introns
    --mode $input.mode
    $genome_of($input.genome)
    @EVIDENCE@
#end if
#for $entry in $wanted
    --label=$quote(str($entry.label))
#end for
--method $advanced.how.method
#if $advanced.how.method == 'shap'
    #for $entry in $advanced.how.drawn
        --record=$quote(str($entry.record))
    #end for
    --top $advanced.how.top
    --min-z=$advanced.how.min_z
#else
    $given('--labels', $advanced.how.labels)
    --shuffles $advanced.how.shuffles
    --max-z=$advanced.how.max_z
    --max-records $advanced.how.max_records
#end if
--min-pcc $advanced.min_pcc
--seed $advanced.seed
--output out
--plot-format $plot_format
@THREADS@
    ]]></command>
    <expand macro="form_state"/>
    <inputs>
        <expand macro="transcripts">
            <option value="features">A table from rnafate featurize</option>
            <option value="introns">Introns, whose scores are to be explained</option>
            <token name="whens">
                <expand macro="when_features"/>
                <when value="introns">
                    <param name="transcripts" type="data" format="@INTRON_FORMATS@" label="Assembly or introns" help="Fill in these fields as you did in rnafate intron-score."/>
                    <expand macro="genome"/>
                    <expand macro="mode"/>
                    <expand macro="evidence"/>
                </when>
            </token>
        </expand>
        <expand macro="model" trainer="train or intron-train"/>
        <repeat name="wanted" title="Label to explain" help="If you add none, all of the model's labels are explained.">
            <expand macro="name_entry" argument="--label" label="Label to explain" help="Type its name, such as nuclear or er_membrane."/>
        </repeat>
        <section name="advanced" title="Advanced options">
            <conditional name="how">
                <param argument="--method" type="select" label="Method">
                    <option value="shap" selected="true">SHAP: each feature's share in each prediction</option>
                    <option value="permutation">Permutation: the accuracy lost by shuffling each feature</option>
                </param>
                <when value="shap">
                    <repeat name="drawn" title="RNA or intron to draw" help="If you add none, the most and the least likely of each label are drawn.">
                        <expand macro="name_entry" argument="--record" label="RNA or intron to draw" help="Type its id, or its gene's."/>
                    </repeat>
                    <param argument="--top" type="integer" value="10" min="1" label="Number of contributions to list for each RNA or intron"/>
                    <param argument="--min-z" type="float" value="1.96" min="-100" max="100" label="Z-score of an important feature" help="A feature is important if it has a direction and a Z-score above this."/>
                </when>
                <when value="permutation">
                    <expand macro="labels" help="Use RNAs or introns that the model did not learn from."/>
                    <param argument="--shuffles" type="integer" value="15" min="2" max="1000" label="Number of times to shuffle each feature"/>
                    <param argument="--max-z" type="float" value="-2" min="-100" max="0" label="Z-score of an important loss" help="A feature is important if the change in AUROC from shuffling it has this Z-score or less."/>
                    <param argument="--max-records" type="integer" value="5000" min="2" label="Most records to use" help="If more RNAs or introns have labels, a random sample of this size is used."/>
                </when>
            </conditional>
            <expand macro="share" argument="--min-pcc" value="0.5" label="Correlation that gives a feature a direction" help="A feature has a direction if its value correlates with its effect more strongly than this."/>
            <expand macro="transcript_options"/>
            <expand macro="seed"/>
        </section>
        <expand macro="plot_format"/>
    </inputs>
    <outputs>
        <expand macro="table" name="features" label="important features"/>
        <expand macro="table" name="records" label="probabilities">
            <filter>advanced['how']['method'] == 'shap'</filter>
        </expand>
        <expand macro="table" name="causes" label="causes">
            <filter>advanced['how']['method'] == 'shap' and input['kind'] != 'introns'</filter>
        </expand>
        <expand macro="table" name="isoforms" label="isoforms that differ">
            <filter>advanced['how']['method'] == 'shap' and input['kind'] != 'introns'</filter>
        </expand>
        <expand macro="table" name="contributions" label="contributions">
            <filter>advanced['how']['method'] == 'shap'</filter>
        </expand>
        <expand macro="pictures" name="pictures" label="plots" folder="out/plots"/>
        <collection name="plot_data" type="list" label="${tool.name} on ${on_string}: plot data">
            <discover_datasets pattern="(?P&lt;designation&gt;beeswarm|waterfalls|tracks|positions)\.tsv" format="tabular" directory="out"/>
            <filter>advanced['how']['method'] == 'shap'</filter>
        </collection>
        <expand macro="drawings" folder="out/plots"/>
    </outputs>
    <tests>
        <test expect_num_outputs="5">
            <conditional name="input">
                <param name="kind" value="introns"/>
                <param name="transcripts" value="introns.bed" ftype="bed"/>
                <conditional name="genome">
                    <param name="source" value="server"/>
                    <param name="build" value="slice"/>
                </conditional>
            </conditional>
            <output name="features" ftype="tabular">
                <assert_contents>
                    <has_line_matching expression="real\tdonor_strength\t.*"/>
                </assert_contents>
            </output>
            <output name="records" ftype="tabular">
                <assert_contents>
                    <has_line_matching expression="shifted\treal\tchr19_slice\t15528\t15705\t-\tok\t.*"/>
                </assert_contents>
            </output>
            <output name="contributions" ftype="tabular">
                <assert_contents>
                    <has_line_matching expression="shifted\treal\t.*" min="10"/>
                </assert_contents>
            </output>
            <output_collection name="pictures" type="list">
                <element name="waterfall_real_shifted" ftype="png">
                    <assert_contents>
                        <has_size min="5000"/>
                    </assert_contents>
                </element>
            </output_collection>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Shows why a model predicts what it does, both for a whole set of RNAs or introns and for each one. It explains the model, so a feature that
matters here need not be a cause in the cell. To find motifs, give the table of important features to **rnafate motifs** next.

**Input**

@TRANSCRIPTS_HELP@

**Output**

The table of causes explains each RNA in plain words. Where a gene's isoforms differ, another table explains the difference.

=====================================  ============================================================================
column                                 meaning
=====================================  ============================================================================
id, gene_id, gene_name                 The RNA and its gene
label, probability                     What is predicted, and the prediction
caution                                NA, or why the model does not apply to this RNA
toward, away                           The causes that move the RNA toward the label, and those that move it away
cause_exons, cause_NAME                How much each cause contributes, such as the exons, the length or the 3' end
higher, lower                          The gene's isoforms with the highest and the lowest probability
higher_probability, lower_probability  Their probabilities
differs_by                             The causes that set the first apart from the second
=====================================  ============================================================================

The table of important features lists the most important ones of each label first.

====================  ========================================================================================
column                meaning
====================  ========================================================================================
feature, description  The feature's name, and what it is in words
importance, unit      How far it moves a prediction on average or, by permutation, how much AUROC is lost
direction             Whether more of it moves the prediction *toward* the label or *away* from it, or *mixed*
important             1 if it passes the thresholds
pcc, z                Its correlation with its own effect, and how far it stands out from the other features
====================  ========================================================================================

The tables of probabilities and contributions give the numbers behind each prediction.

=========================  ===================================================================================
column                     meaning
=========================  ===================================================================================
status                     *ok*, or why the RNA or intron could not be scored
rna_type                   *mrna* or *noncoding*
chrom, start, end, strand  An intron's place, counted from 0 and with the end excluded
baseline, raw              The model's raw output for an average record, and for this one
feature, value             A feature, and its value in this record
contribution               What the feature adds to the baseline. All the contributions together lead to *raw*
=========================  ===================================================================================

The plots show the top features (bar, beeswarm) and where their k-mers lie (positions). They also show single records, feature by feature
(waterfall) and base by base (track). The collection of plot data holds the tables behind them.

**Example** ::

    label    feature    description           importance  direction  important
    nuclear  rna:CCTCC  CCTCC in the RNA      0.08        toward     1

The more CCUCC an RNA has, the more nuclear the model finds it.
    ]]></help>
    <citations>
        <expand macro="localization_papers"/>
    </citations>
</tool>
