<macros>
    <token name="@TOOL_VERSION@">0.1.0</token>
    <token name="@VERSION_SUFFIX@">0</token>
    <token name="@PROFILE@">24.0</token>
    <token name="@ANNOTATION_FORMATS@">gtf,gtf.gz,gff,gff3,gff3.gz,bed</token>
    <token name="@INTRON_FORMATS@">gtf,gtf.gz,gff,gff3,gff3.gz,interval,tabular,tabular.gz,unsorted.bam</token>
    <token name="@TABLE_FORMATS@">tabular,tabular.gz,tsv,csv</token>
    <xml name="requirements">
        <edam_topics>
            <edam_topic>topic_3308</edam_topic>
        </edam_topics>
        <requirements>
            <requirement type="package" version="@TOOL_VERSION@">rnafate</requirement>
            <container type="docker">localhost/rnafate:@TOOL_VERSION@</container>
        </requirements>
        <required_files>
            <include path="column_names.py"/>
        </required_files>
        <version_command>rnafate --version</version_command>
    </xml>

    <!-- Commands. Each fills $files with its options and their datasets, then says @LINK@, the command,
         @FILES@ and @FINISH@. A dataset is linked under its option's name, which is what an error then cites. -->
    <token name="@LINK@"><![CDATA[
#from shlex import quote
#for $option, $dataset in $files.items()
    #if $dataset
        ln -s '$dataset' '$option.lstrip("-")' &&
    #end if
#end for
mkdir out &&
    ]]></token>
    <token name="@FILES@"><![CDATA[
#for $option, $dataset in $files.items()
    #if $dataset and $option.startswith('-')
        $option '$option.lstrip("-")'
    #end if
#end for
    ]]></token>
    <token name="@FINISH@"><![CDATA[
--threads "\${GALAXY_SLOTS:-1}" &&
python3 '$__tool_directory__/column_names.py'
    ]]></token>
    <!-- A genome of the server is not linked, so that the index beside it is found. -->
    <token name="@GENOME@"><![CDATA[
#if $genome.source == 'server'
    --genome '$genome.build.fields.path'
#end if
    ]]></token>
    <token name="@GENOME_FILE@"><![CDATA[
#if $genome.source == 'history'
    #silent $files.update({'--genome': $genome.fasta})
#end if
    ]]></token>
    <token name="@TRANSCRIPT_FILES@"><![CDATA[
#silent $files.update({'transcripts': $input.transcripts})
#if $input.kind == 'fasta'
    #silent $files.update({'--annotation': $input.annotation})
#elif $input.kind == 'annotation'
    #set $genome = $input.genome
    @GENOME_FILE@
#end if
    ]]></token>
    <token name="@TRANSCRIPTS@"><![CDATA[
transcripts
#if $input.kind == 'annotation'
    @GENOME@
#end if
--rna-type $advanced.rna_type
$advanced.allow_noncanonical
    ]]></token>
    <token name="@EVIDENCE_FILES@"><![CDATA[
#silent $files.update({'--annotation': $annotation, '--repeats': $evidence.repeats})
#silent $files.update({'--phylop': $evidence.phylop, '--phastcons': $evidence.phastcons})
    ]]></token>
    <token name="@EVIDENCE@"><![CDATA[
#for $dataset in $junctions
    #if $dataset
        --junctions '$dataset'
    #end if
#end for
#for $dataset in $evidence.compendium
    #if $dataset
        --compendium '$dataset'
    #end if
#end for
#if not $evidence.repeats
    $evidence.soft_masked
#end if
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
    <xml name="genome">
        <conditional name="genome">
            <param name="source" type="select" label="Take the genome from">
                <yield/>
                <option value="history">My history</option>
                <option value="server">This server</option>
            </param>
            <when value="history">
                <param name="fasta" type="data" format="fasta,fasta.gz" label="Genome" help="The build that the coordinates refer to."/>
            </when>
            <when value="server">
                <param name="build" type="select" label="Genome" help="The build that the coordinates refer to.">
                    <options from_data_table="all_fasta">
                        <validator type="no_options" message="This server has no genomes. Take one from your history."/>
                    </options>
                </param>
            </when>
            <yield name="whens"/>
        </conditional>
    </xml>
    <xml name="transcripts">
        <conditional name="input">
            <param name="kind" type="select" label="What do you have?">
                <option value="fasta" selected="true">Transcript sequences (FASTA)</option>
                <option value="annotation">An annotation or assembly (GTF, GFF3, BED12), and its genome</option>
                <yield/>
            </param>
            <when value="fasta">
                <param name="transcripts" type="data" format="fasta,fasta.gz" label="Transcripts" help="Spliced RNA or cDNA sequences."/>
                <param argument="--annotation" type="data" format="@ANNOTATION_FORMATS@" optional="true" label="Their annotation" help="Adds exons and coding regions, matched by transcript id. Predictions are better with it."/>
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
        <param argument="--model" type="data" format="zip" optional="true" label="Your own model" help="From rnafate @TRAINER@. Leave this empty to use the bundled human model."/>
    </xml>
    <xml name="labels" token_optional="false" token_help="">
        <param argument="--labels" type="data" format="@TABLE_FORMATS@" optional="@OPTIONAL@" label="Labels" help="A table with an id column and a 0/1 column for each label. @HELP@"/>
    </xml>
    <xml name="evidence">
        <param argument="--annotation" type="data" format="@ANNOTATION_FORMATS@" optional="true" label="Reference annotation" help="Such as GENCODE. It says which introns and splice sites are already known."/>
        <param argument="--junctions" type="data" format="interval,tabular,tabular.gz,unsorted.bam" multiple="true" optional="true" label="Read support" help="STAR's SJ.out.tab, junctions from regtools, or BAM: any number, or a collection. It can only help an intron."/>
        <section name="evidence" title="Compendia, repeats and conservation">
            <param argument="--compendium" type="data" format="interval,tabular,tabular.gz" multiple="true" optional="true" label="Junctions of thousands of samples" help="Such as recount3. An intron that it lacks scores lower, so give it whole."/>
            <param argument="--repeats" type="data" format="txt,tabular.gz,gff3.gz" optional="true" label="Repeats" help="RepeatMasker's .out, UCSC's rmsk table, BED or GFF."/>
            <param argument="--soft-masked" type="boolean" truevalue="--soft-masked" falsevalue="" checked="false" label="Without that file, take the genome's lower-case bases as the repeats"/>
            <param argument="--phylop" type="data" format="bigwig" optional="true" label="phyloP conservation"/>
            <param argument="--phastcons" type="data" format="bigwig" optional="true" label="phastCons conservation"/>
        </section>
    </xml>

    <!-- Options -->
    <xml name="allow_noncanonical">
        <param argument="--allow-noncanonical" type="boolean" truevalue="--allow-noncanonical" falsevalue="" checked="false" label="Go on even if hardly any intron is GT-AG, GC-AG or AT-AC" help="That usually means the wrong genome."/>
    </xml>
    <xml name="transcript_options">
        <param argument="--rna-type" type="select" label="Kind of RNA">
            <option value="auto" selected="true">As the annotation or header says, else judged from the sequence</option>
            <option value="mrna">All are mRNAs</option>
            <option value="noncoding">All are noncoding</option>
        </param>
        <expand macro="allow_noncanonical"/>
    </xml>
    <xml name="mode">
        <param argument="--mode" type="select" label="How strict should the calls be?">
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
    <xml name="name_entry" tokens="argument,label">
        <param argument="@ARGUMENT@" type="text" optional="false" label="@LABEL@">
            <expand macro="keep_text"/>
            <validator type="empty_field"/>
        </param>
    </xml>
    <xml name="label_columns" tokens="help">
        <repeat name="label_columns" title="Label column" help="@HELP@">
            <expand macro="name_entry" argument="--label-column" label="Its name in the header"/>
        </repeat>
    </xml>
    <xml name="known_motifs" tokens="argument">
        <param argument="@ARGUMENT@" type="data" format="txt,zip,tar" optional="true" label="Known motifs" help="MEME format, or the CISBP-RNA or ATtRACT archive. If empty: 102 human motifs of Ray et al. 2013."/>
        <param argument="--species" type="text" optional="true" label="Use only this species of CISBP-RNA or ATtRACT" help="Such as Homo_sapiens.">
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
        <param argument="--plot-format" type="select" label="Plots for a paper" help="PNG is always written.">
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
    <token name="@LABELS_HELP@"><![CDATA[
The labels are a table with a header: 1 is yes, 0 is no and NA is unknown. One column of compartment names works too.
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
