<macros>
    <token name="@TOOL_VERSION@">0.1.0</token>
    <token name="@VERSION_SUFFIX@">0</token>
    <token name="@PROFILE@">26.0</token>
    <token name="@ANNOTATION_FORMATS@">gtf,gtf.gz,gff,gff3,gff3.gz,bed</token>
    <token name="@INTRON_FORMATS@">gtf,gtf.gz,gff,gff3,gff3.gz,@JUNCTION_FORMATS@</token>
    <token name="@JUNCTION_FORMATS@">interval,tabular,tabular.gz,tsv,csv,unsorted.bam,cram,paf,paf.gz</token>
    <token name="@TABLE_FORMATS@">tabular,tabular.gz,tsv,csv,xlsx</token>
    <xml name="requirements">
        <edam_topics>
            <edam_topic>topic_3308</edam_topic>
        </edam_topics>
        <requirements>
            <requirement type="package" version="@TOOL_VERSION@">rnafate</requirement>
        </requirements>
        <required_files>
            <include path="run_command.py"/>
            <include path="form_words.py"/>
            <include path="*.xml" type="glob"/>
        </required_files>
        <version_command>rnafate --version</version_command>
    </xml>

    <xml name="form_state">
        <configfiles>
            <inputs name="form_state" filename="form.json"/>
        </configfiles>
    </xml>

    <!-- Commands. Each is @RUN@, the command with its options, and @THREADS@. $given writes an option for each
         dataset of a field, in the form that run_command.py takes. Galaxy replaces some letters of a dataset's
         name, so the name is taken as it was typed, and percent-encoded. -->
    <token name="@RUN@"><![CDATA[
#from shlex import quote
#from urllib.parse import quote as encoded
#def given($option, $field)
    #for $dataset in filter(None, $field if isinstance($field, list) else [$field])
        #if str($dataset.element_identifier) == str($dataset.name)
            $option 'dataset:${getattr($dataset, "hid", None) or ""}:$encoded($dataset.unsanitized.name, safe=""):$dataset'
        #else
            $option 'dataset::$encoded(str($dataset.element_identifier), safe=""):$dataset'
        #end if
    #end for
#end def
#def genome_of($choice)
    #if $choice.source == 'history'
        $given('--genome', $choice.fasta)
    #elif $choice.source == 'server'
        --genome 'genome::$encoded(str($choice.build.fields.name), safe=""):$choice.build.fields.path'
    #end if
#end def
python3 -B '$__tool_directory__/run_command.py']]></token>
    <token name="@THREADS@">--threads "\${GALAXY_SLOTS:-1}"</token>
    <token name="@TRANSCRIPTS@"><![CDATA[
$given('', $input.transcripts)
#if $input.kind == 'fasta'
    $given('--annotation', $input.annotation)
#elif $input.kind == 'annotation'
    $genome_of($input.genome)
#end if
--rna-type $advanced.rna_type
$advanced.allow_noncanonical
    ]]></token>
    <token name="@EVIDENCE@"><![CDATA[
$given('--annotation', $annotation)
$given('--junctions', $junctions)
$given('--compendium', $evidence.compendium)
$given('--repeats', $evidence.repeats)
#if not $evidence.repeats
    $evidence.soft_masked
#end if
$given('--phylop', $evidence.phylop)
$given('--phastcons', $evidence.phastcons)
    ]]></token>
    <token name="@LABEL_COLUMNS@"><![CDATA[
#for $column in $advanced.label_columns
    --label-column=$quote(str($column.label_column))
#end for
    ]]></token>
    <token name="@EXTRAS@"><![CDATA[
#if $advanced.extras
    #for $group in $advanced.extras
        --with $group
    #end for
#end if
    ]]></token>

    <!-- Inputs -->
    <xml name="genome" token_help="">
        <conditional name="genome">
            <param name="source" type="select" label="Take the genome from" help="@HELP@">
                <yield/>
                <option value="history">My history</option>
                <option value="server">This server</option>
            </param>
            <when value="history">
                <param name="fasta" argument="--genome" type="data" format="fasta,fasta.gz" label="Genome" help="The chromosomes as FASTA, in the same build as your other files."/>
            </when>
            <when value="server">
                <param name="build" argument="--genome" type="select" label="Genome" help="Choose the same build as your other files.">
                    <options from_data_table="all_fasta">
                        <validator type="no_options" message="This server has no genomes. Take one from your history."/>
                    </options>
                </param>
            </when>
            <yield name="whens"/>
        </conditional>
    </xml>
    <xml name="optional_genome" tokens="why">
        <expand macro="genome" help="@WHY@">
            <option value="none" selected="true">Do not use a genome</option>
            <token name="whens">
                <when value="none"/>
            </token>
        </expand>
    </xml>
    <xml name="transcripts">
        <conditional name="input">
            <param name="kind" type="select" label="What do you have?">
                <option value="fasta" selected="true">Transcript sequences (FASTA)</option>
                <option value="annotation">An annotation or assembly (GTF, GFF3, BED12), and its genome</option>
                <yield/>
            </param>
            <when value="fasta">
                <param name="transcripts" type="data" format="fasta,fasta.gz" label="Transcripts" help="The sequences of spliced RNAs or cDNAs, not a genome."/>
                <param argument="--annotation" type="data" format="@ANNOTATION_FORMATS@" optional="true" label="Annotation of the transcripts" help="It gives each transcript of the same id its exons and coding region, which makes the predictions better."/>
            </when>
            <when value="annotation">
                <param name="transcripts" type="data" format="@ANNOTATION_FORMATS@" label="Annotation or assembly"/>
                <expand macro="genome"/>
            </when>
            <yield name="whens"/>
        </conditional>
    </xml>
    <xml name="when_features">
        <when value="features">
            <param name="transcripts" type="data" format="parquet,tabular" label="Features"/>
        </when>
    </xml>
    <xml name="transcripts_or_features">
        <expand macro="transcripts">
            <option value="features">A table from rnafate featurize</option>
            <token name="whens">
                <expand macro="when_features"/>
            </token>
        </expand>
    </xml>
    <xml name="model" token_trainer="train">
        <param argument="--model" type="data" format="zip" optional="true" label="Your own model" help="Choose a model from rnafate @TRAINER@, or leave this empty to use the bundled human model."/>
    </xml>
    <xml name="labels" token_optional="false" token_help="">
        <param argument="--labels" type="data" format="@TABLE_FORMATS@" optional="@OPTIONAL@" label="Labels" help="A table with a column of ids, and a column of 0 and 1 for each label. @HELP@">
            <!-- Galaxy offers FASTA here, since it can turn it into a table of ids and sequences. -->
            <validator type="expression" message="This dataset is FASTA. Choose a table of labels, such as one from rnafate labels.">not value or not getattr(value, 'ext', '').startswith('fasta')</validator>
        </param>
    </xml>
    <xml name="evidence">
        <param argument="--annotation" type="data" format="@ANNOTATION_FORMATS@" optional="true" label="Reference annotation" help="An annotation such as GENCODE tells which introns and splice sites are already known."/>
        <param argument="--junctions" type="data" format="@JUNCTION_FORMATS@" multiple="true" optional="true" label="Read support" help="Give any number of alignments (BAM, CRAM, SAM, PAF) or junction tables, such as STAR's SJ.out.tab. Reads can raise an intron's score, but never lower it."/>
        <section name="evidence" title="Compendia, repeats and conservation">
            <param argument="--compendium" type="data" format="interval,tabular,tabular.gz" multiple="true" optional="true" label="Junctions of thousands of samples" help="Give a compendium such as recount3. An intron that it lacks gets a lower score, unless it covers none of that chromosome."/>
            <param argument="--repeats" type="data" format="txt,tabular.gz,gff3.gz" optional="true" label="Repeats" help="Give RepeatMasker's .out file, UCSC's rmsk table, BED or GFF."/>
            <param argument="--soft-masked" type="boolean" truevalue="--soft-masked" falsevalue="" checked="false" label="Take lower-case bases as the repeats" help="This needs a soft-masked genome, and applies only if no file of repeats is chosen."/>
            <param argument="--phylop" type="data" format="bigwig" optional="true" label="phyloP conservation"/>
            <param argument="--phastcons" type="data" format="bigwig" optional="true" label="phastCons conservation"/>
        </section>
    </xml>

    <!-- Options -->
    <xml name="allow_noncanonical">
        <param argument="--allow-noncanonical" type="boolean" truevalue="--allow-noncanonical" falsevalue="" checked="false" label="Go on even if the files do not fit the genome" help="The tool normally stops if the splice motifs or the contig lengths point to another genome build, to coordinates that are off by one, or to reversed strands. Choose Yes only if your coordinates are as you mean them, as in a list of suspicious introns."/>
    </xml>
    <xml name="transcript_options">
        <param argument="--rna-type" type="select" label="Kind of RNA">
            <option value="auto" selected="true">Automatic: as the annotation or header says, or else judged from the sequence</option>
            <option value="mrna">All are mRNAs</option>
            <option value="noncoding">All are noncoding</option>
        </param>
        <expand macro="allow_noncanonical"/>
    </xml>
    <xml name="mode">
        <param argument="--mode" type="select" label="Strictness of the calls">
            <option value="high-recall">Lenient: lose few real introns</option>
            <option value="standard" selected="true">Standard</option>
            <option value="high-precision">Strict: let few artifacts through</option>
        </param>
    </xml>
    <xml name="recipes" token_selected="true">
        <option value="default" selected="@SELECTED@">rnafate's own (most accurate)</option>
        <option value="rnalight">RNAlight's: k-mers of the whole RNA</option>
        <option value="rnagps">RNA-GPS's: k-mers of each UTR and the CDS</option>
    </xml>
    <xml name="extras">
        <param name="extras" argument="--with" type="select" multiple="true" optional="true" label="Further features">
            <option value="composition">Composition: GC skew and Z-curve</option>
            <option value="rbp">Motifs of RNA-binding proteins</option>
            <option value="structure">Secondary structure (slow)</option>
        </param>
    </xml>
    <xml name="seed">
        <param argument="--seed" type="integer" value="0" min="0" max="1073741824" label="Random seed" help="The same seed gives the same result."/>
    </xml>
    <xml name="share" tokens="argument,value,label" token_help="">
        <param argument="@ARGUMENT@" type="float" value="@VALUE@" min="0" max="1" label="@LABEL@" help="@HELP@"/>
    </xml>
    <!-- Galaxy's sanitizer would put X for each letter that is not ASCII, so commands pass text through $quote. -->
    <xml name="keep_text">
        <sanitizer sanitize="false"/>
    </xml>
    <xml name="name_entry" tokens="argument,label" token_help="">
        <param argument="@ARGUMENT@" type="text" optional="false" label="@LABEL@" help="@HELP@">
            <expand macro="keep_text"/>
            <validator type="empty_field"/>
        </param>
    </xml>
    <xml name="label_columns" tokens="help">
        <repeat name="label_columns" title="Label column" help="@HELP@">
            <expand macro="name_entry" argument="--label-column" label="Label column" help="Type its name as the header has it."/>
        </repeat>
    </xml>
    <xml name="known_motifs" tokens="argument">
        <param argument="@ARGUMENT@" type="data" format="txt,zip,tar" optional="true" label="Known motifs" help="Give motifs in MEME, JASPAR, TRANSFAC or HOMER format, the CISBP-RNA or ATtRACT archive, or a table with a column named consensus. If you leave this empty, the 102 human motifs of Ray et al. (2013) are used."/>
        <param argument="--species" type="text" optional="true" label="Species" help="To use the motifs of only one species in CISBP-RNA or ATtRACT, type its name, such as Homo_sapiens.">
            <expand macro="keep_text"/>
        </param>
    </xml>

    <!-- Outputs -->
    <xml name="table" tokens="name,label">
        <data name="@NAME@" format="tabular" from_work_dir="out/@NAME@.tsv" label="${tool.name} on ${on_string}: @LABEL@">
            <yield/>
        </data>
    </xml>
    <xml name="plot_format">
        <param argument="--plot-format" type="select" label="Plots for a paper" help="You always get the plots as PNG.">
            <option value="png" selected="true">PNG alone</option>
            <option value="svg">Also as SVG</option>
            <option value="pdf">Also as PDF</option>
        </param>
    </xml>
    <xml name="drawings" tokens="folder">
        <collection name="drawings" type="list" label="${tool.name} on ${on_string}: plots for a paper">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.(?P&lt;ext&gt;svg|pdf)" directory="@FOLDER@"/>
            <filter>plot_format != 'png'</filter>
        </collection>
    </xml>
    <xml name="pictures" tokens="name,label,folder">
        <collection name="@NAME@" type="list" label="${tool.name} on ${on_string}: @LABEL@">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.png" format="png" directory="@FOLDER@"/>
            <yield/>
        </collection>
    </xml>

    <!-- Help -->
    <token name="@TRANSCRIPTS_HELP@"><![CDATA[
Give transcript sequences as FASTA, or an annotation (GTF, GFF3 or BED12) with its genome. Files may be gzipped.
Exon structure says much about where an RNA goes, so give an annotation if you have one. To run on many
samples, choose a collection.
    ]]></token>
    <token name="@INTRONS_HELP@"><![CDATA[
Introns can come from an annotation (GTF, GFF3 or BED12), from a BED file of introns, or from spliced alignments (BAM, CRAM, SAM, or
PAF from ``minimap2 -c``). They can also come from the junction tables of STAR, regtools, Portcullis, RSeQC, IsoQuant, StringTie,
featureCounts, LeafCutter, SQANTI3, GTEx, Snaptron, recount3 or Intropolis, or the splice-site lists of HISAT2 and TopHat.
If the form does not offer your table, click its pencil in the history and change its type to *tabular*.
    ]]></token>
    <token name="@LABELS_HELP@"><![CDATA[
The labels are a table with a header: 1 is yes, 0 is no and NA is unknown. A single column of compartment names works too.
**rnafate labels** makes such a table from the results of an experiment. ::

    id               nuclear  nucleolus
    ENST00000316448  0        0
    ENST00000418543  1        NA
    ]]></token>
    <token name="@MODEL_HELP@"><![CDATA[
The model is a dataset of the type *zip*, which holds only numbers and text. You can download it, and use it
on another Galaxy or on the command line.
    ]]></token>
    <xml name="localization_papers">
        <citation type="doi">10.1261/rna.074161.119</citation>
        <citation type="doi">10.1093/bib/bbac509</citation>
    </xml>
    <xml name="intron_paper">
        <citation type="bibtex">@misc{IntronOrNot,
    title = {IntronOrNot: Differentiating Real and Misaligned Introns with Machine Learning},
    howpublished = {Google Summer of Code},
    year = {2023},
    url = {https://github.com/EnsemblGSOC/IntronOrNot}
}</citation>
    </xml>
</macros>
