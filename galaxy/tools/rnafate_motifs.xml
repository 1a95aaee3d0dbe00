<tool id="rnafate_motifs" name="rnafate motifs" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>find the motifs and proteins behind the predictions</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN@ motifs @TRANSCRIPTS@
$given('--features', $features)
$given('--labels', $labels)
$given('--database', $proteins.database)
$given('--gene-sets', $proteins.gene_sets)
#if $proteins.species
    --species=$quote(str($proteins.species))
#end if
--match-fdr $proteins.match_fdr
--min-overlap $proteins.min_overlap
--max-gap $advanced.max_gap
--min-support $advanced.min_support
--min-length $advanced.min_length
$advanced.no_flanks
$advanced.held_out
--fdr $advanced.fdr
--logos $advanced.logos
--max-mb $advanced.max_mb
--output out
--plot-format $plot_format
@THREADS@
    ]]></command>
    <expand macro="form_state"/>
    <inputs>
        <expand macro="transcripts"/>
        <param argument="--features" type="data" format="@TABLE_FORMATS@" label="Important features" help="Choose the table that rnafate explain made of the same transcripts."/>
        <expand macro="labels" optional="true" help="With labels, a motif is kept if it goes with its label. Without them, it is kept if it is commoner than chance would make it."/>
        <section name="proteins" title="RNA-binding proteins">
            <expand macro="known_motifs" argument="--database"/>
            <expand macro="share" argument="--match-fdr" value="0.1" label="False discovery rate of a match"/>
            <param argument="--min-overlap" type="integer" value="5" min="1" label="Shortest overlap of a match (nt)"/>
            <param argument="--gene-sets" type="data" format="txt" optional="true" label="Gene sets" help="Give a GMT file to test whether the matched proteins fall into any of its sets."/>
        </section>
        <section name="advanced" title="Advanced options">
            <param argument="--max-gap" type="integer" value="1" min="0" max="20" label="Longest gap between k-mers that are joined (nt)"/>
            <param argument="--min-support" type="integer" value="3" min="1" label="Fewest transcripts that must share a motif"/>
            <param argument="--min-length" type="integer" value="7" min="3" max="30" label="Shortest motif (nt)"/>
            <param argument="--no-flanks" type="boolean" truevalue="--no-flanks" falsevalue="" checked="false" label="Do not add conserved bases beside the k-mers"/>
            <param argument="--held-out" type="boolean" truevalue="--held-out" falsevalue="" checked="false" label="The labels are held out" help="Choose Yes if neither rnafate train nor rnafate explain saw these labels. The test then has more power."/>
            <expand macro="share" argument="--fdr" value="0.05" label="False discovery rate of a motif"/>
            <param argument="--logos" type="integer" value="10" min="0" label="Number of logos for each label"/>
            <param argument="--max-mb" type="float" value="30" min="0.001" label="Most sequence to use (million bases)" help="If the transcripts add up to more, a random sample of them is used."/>
            <expand macro="transcript_options"/>
        </section>
        <expand macro="plot_format"/>
    </inputs>
    <outputs>
        <expand macro="table" name="motifs" label="motifs"/>
        <expand macro="table" name="matches" label="matches to proteins"/>
        <expand macro="table" name="gene_sets" label="gene sets">
            <filter>proteins['gene_sets']</filter>
        </expand>
        <data name="matrices" format="txt" from_work_dir="out/motifs.meme" label="${tool.name} on ${on_string}: matrices (MEME)"/>
        <expand macro="pictures" name="logo_pictures" label="logos" folder="out/logos"/>
        <expand macro="drawings" folder="out/logos"/>
    </outputs>
    <tests>
        <test expect_num_outputs="4">
            <conditional name="input">
                <param name="kind" value="fasta"/>
                <param name="transcripts" value="training.fa" ftype="fasta"/>
            </conditional>
            <param name="features" value="features.tsv" ftype="tabular"/>
            <param name="labels" value="labels.tsv" ftype="tabular"/>
            <section name="advanced">
                <param name="logos" value="1"/>
            </section>
            <output name="motifs" ftype="tabular">
                <assert_contents>
                    <has_line_matching expression="nuclear\t.*TGCATGCA.*RBFOX1.*"/>
                </assert_contents>
            </output>
            <output name="matches" ftype="tabular">
                <assert_contents>
                    <has_text text="RBFOX1"/>
                </assert_contents>
            </output>
            <output name="matrices" ftype="txt">
                <assert_contents>
                    <has_text text="letter-probability matrix"/>
                </assert_contents>
            </output>
            <output_collection name="logo_pictures" type="list" count="1"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Joins the short words (k-mers) that **rnafate explain** found important into motifs, and looks for RNA-binding proteins
with similar motifs. A match is a likeness, not evidence of binding.

**Input**

Give the transcripts just as you gave them to **rnafate explain**, and its table of important features.

**Output**

The table of motifs lists the most significant ones first. It is empty if no k-mer was important.

=========================  ===============================================================================================
column                     meaning
=========================  ===============================================================================================
label, motif               The label, and the motif's name in the other outputs
consensus                  The motif's sequence in IUPAC letters, with T for U
segment                    Where it acts: *rna* (anywhere), *utr5*, *cds*, *utr3* or *first400* (the first 400 nt)
direction                  Whether it moves the model *toward* the label or *away* from it
support, sites             How many transcripts and sites it was built from
importance                 The summed importance of its k-mers
positives_with, positives  How many of the positive RNAs hold it, and how many there are. This needs labels
negatives_with, negatives  The same for the negative RNAs
odds_ratio                 Above 1, the motif is commoner in positives than in negatives of similar length and composition
chi2, p, fdr               The test of the motif. Judge by *fdr*, which allows for the search
proteins                   The matched proteins, with the best match first
holders, expected_holders  How many unrelated RNAs hold the motif, and how many would by chance
=========================  ===============================================================================================

The table of matches has one row for each motif, ``protein`` and known motif (``target``, ``target_consensus``), with Tomtom's ``offset``,
``overlap``, ``p`` and ``fdr``. You can give the matrices to FIMO or Tomtom, and the logos are pictures of them.

If you give gene sets, another table tests each ``gene_set``. It compares the share of the matched proteins that are in the set
(``matched_in_set`` of ``matched``) with the share of all the known proteins that are (``database_in_set`` of ``database``).

**Example** ::

    label    consensus  segment  direction  odds_ratio  fdr    proteins
    nuclear  TGCATGC    utr3     toward     3.2         0.001  RBFOX1

RNAs with UGCAUGC in their 3' UTR are more often nuclear, and RBFOX1 binds a similar motif.
    ]]></help>
    <citations>
        <expand macro="localization_papers"/>
        <citation type="doi">10.1038/nature12311</citation>
    </citations>
</tool>
