<tool id="rnafate_explain" name="rnafate explain" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>which features decide the predictions</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $files = {'--model': $model}
@TRANSCRIPT_FILES@
#if $input.kind == 'introns'
    #set $genome = $input.genome
    #set $annotation = $input.annotation
    #set $junctions = $input.junctions
    #set $evidence = $input.evidence
    @GENOME_FILE@
    @EVIDENCE_FILES@
#end if
#if $advanced.how.method == 'permutation'
    #silent $files.update({'--labels': $advanced.how.labels})
#end if
@LINK@
rnafate explain @TRANSCRIPTS@ @FILES@
#if $input.kind == 'introns'
    --introns
    --mode $input.mode
    @GENOME@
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
    --shuffles $advanced.how.shuffles
    --max-z=$advanced.how.max_z
    --max-records $advanced.how.max_records
#end if
--min-pcc $advanced.min_pcc
--seed $advanced.seed
--output out
--plot-format $plot_format
@FINISH@
    ]]></command>
    <inputs>
        <expand macro="transcripts">
            <option value="features">A table from rnafate featurize</option>
            <option value="introns">Introns, whose scores are to be explained</option>
            <token name="whens">
                <expand macro="when_features"/>
                <when value="introns">
                    <param name="transcripts" type="data" format="@INTRON_FORMATS@" label="Assembly or introns" help="Give all this as you gave it to rnafate intron-score."/>
                    <expand macro="genome"/>
                    <expand macro="mode"/>
                    <expand macro="evidence"/>
                </when>
            </token>
        </expand>
        <expand macro="model" trainer="train or intron-train"/>
        <repeat name="wanted" title="Label to explain" help="With none, all of the model's labels are explained.">
            <expand macro="name_entry" argument="--label" label="Its name, such as nuclear or er_membrane"/>
        </repeat>
        <section name="advanced" title="Advanced options">
            <conditional name="how">
                <param argument="--method" type="select" label="Method">
                    <option value="shap" selected="true">SHAP: each feature's share in each prediction</option>
                    <option value="permutation">Permutation: the accuracy lost by shuffling each feature</option>
                </param>
                <when value="shap">
                    <repeat name="drawn" title="RNA or intron to draw" help="With none, each label's most and least likely are drawn.">
                        <expand macro="name_entry" argument="--record" label="Its id"/>
                    </repeat>
                    <param argument="--top" type="integer" value="10" min="1" label="Contributions to list for each record"/>
                    <param argument="--min-z" type="float" value="1.96" min="-100" max="100" label="An important feature has a Z-score above"/>
                </when>
                <when value="permutation">
                    <expand macro="labels" help="Of records that the model did not learn from."/>
                    <param argument="--shuffles" type="integer" value="15" min="2" max="1000" label="Shuffles of each feature"/>
                    <param argument="--max-z" type="float" value="-2" min="-100" max="0" label="An important feature's change in AUROC has a z-score of at most"/>
                    <param argument="--max-records" type="integer" value="5000" min="2" label="Sample the labelled records down to"/>
                </when>
            </conditional>
            <expand macro="share" argument="--min-pcc" value="0.5" label="A feature has a direction if it correlates with its effect by more than"/>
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

Shows why a model predicts what it does, for a set of RNAs or introns and for each one. It explains the model: a feature that
matters to it need not be a cause in the cell. Give the table of important features to **rnafate motifs** next.

**Input**

@TRANSCRIPTS_HELP@

**Output**

The causes say in plain words what moves each RNA toward a label and away from it. For a gene whose isoforms differ, another
table names the causes of the difference.

The important features, with the most important of each label first:

====================  ========================================================================================
column                meaning
====================  ========================================================================================
label                 What is predicted
feature, description  Its name, and the same in words
importance, unit      How far it moves a prediction on average or, by permutation, the AUROC that is lost
direction             Whether more of it moves the prediction *toward* the label or *away* from it, or *mixed*
important             1 if it passes the thresholds
pcc, z                Its correlation with its own effect, and how far it stands out from other features
====================  ========================================================================================

The probabilities and the contributions, for each ``id`` and ``label``:

==============  ==============================================================
column          meaning
==============  ==============================================================
status          *ok*, or why it could not be scored
probability     The prediction
baseline, raw   The model's raw output for an average record, and for this one
feature, value  A feature, and its value in this record
contribution    What it adds to the baseline. All of them together give *raw*
==============  ==============================================================

The plots show the top features (bar, beeswarm), where their k-mers lie (positions), and single records, by feature (waterfall) and
base by base (track). The plot data are the tables behind them.

**Example** ::

    label    feature    description           importance  direction  important
    nuclear  rna:CCTCC  CCTCC in the RNA      0.08        toward     1

The more CCUCC an RNA has, the more nuclear the model finds it.
    ]]></help>
    <citations>
        <expand macro="localization_papers"/>
    </citations>
</tool>
