// Check the parameters against nextflow_schema.json, without a plugin, since compute nodes are often offline.

def parameterGroups() {
    def schema = new groovy.json.JsonSlurper().parseText(file("${projectDir}/nextflow_schema.json", glob: false).text)
    return schema['$defs'].values().toList()
}

def helpText() {
    def sections = parameterGroups().collect { group ->
        def lines = group['properties'].findAll { _name, rule -> !rule.hidden }.collect { name, rule ->
            def choices = rule['enum'] ? " Choose from ${rule['enum'].join(', ')}." : ''
            def preset = rule['default'] ? " The default is ${rule['default']}." : ''
            "  --${name.padRight(22)}${rule.description}${choices}${preset}"
        }
        ([group.title] + lines).join('\n')
    }
    def usage = 'nextflow run . -profile singularity,slurm --input samples.csv --genome genome.fa'
    def profiles = 'Profiles: test, docker, podman, singularity, apptainer, slurm'
    return ([usage] + sections + [profiles]).join('\n\n')
}

// Nextflow writes paths into shell scripts and mount options, and does not escape every character there.
def unsafeCharacter(path) {
    return path.toString().find(/[^\p{L}\p{M}\p{N} '()+=@%#~._\/-]/)
}

// The file or folder that `text` names, relative to `base`. `place` says where the user wrote it.
def checkedPath(text, base, place, folder) {
    if (text.contains('://')) {
        error("${place}: ${text} is remote, and the pipeline downloads nothing. Download it first, and give the path of your copy.")
    }
    def path = base.resolve(text.replaceFirst(/^~(?=\/)/) { _tilde -> System.getProperty('user.home') })
    if (!path.exists() || path.isDirectory() != folder) {
        error("${place}: there is no ${folder ? 'folder' : 'file'} ${path}. Check the path.")
    }
    [path, path.toRealPath()].each { form ->
        if (unsafeCharacter(form)) {
            error("${place}: Nextflow cannot handle the character ${unsafeCharacter(form)} in ${form}. Rename it, or copy it to a path without that character.")
        }
    }
    return path
}

def checkedPaths(text, base, place) {
    return text.tokenize(',;').collect { one -> one.trim() }.findAll().collect { one -> checkedPath(one, base, place, false) }
}

// A file that is left out becomes [], as the modules expect.
def checkedValue(name, rule, value) {
    def text = value.toString()
    if (value == null || text == '') {
        return rule.format ? [] : rule.type == 'boolean' ? false : rule['default']
    }
    if (rule.type == 'boolean') {
        return text ==~ /(?i)true|false/ ? text.toBoolean() : error("--${name} takes true, false or no value, but it was given ${text}.")
    }
    if (text == 'true') {
        error("--${name} needs a value after it. ${rule.description}")
    }
    if (rule.type == 'integer') {
        def fits = text.isInteger() && text.toInteger() >= rule.minimum
        return fits ? text.toInteger() : error("--${name} must be a whole number of at least ${rule.minimum}, but it was given ${text}.")
    }
    if (rule['enum'] && !rule['enum'].contains(text)) {
        error("--${name} must be one of ${rule['enum'].join(', ')}, but it was given ${text}.")
    }
    if (rule.pattern && !(text ==~ rule.pattern)) {
        error("--${name} cannot be ${text}. ${rule.description}")
    }
    if (rule.format == 'file-paths') {
        return checkedPaths(value instanceof List ? value.join(',') : text, workflow.launchDir, "--${name}")
    }
    return rule.format ? checkedPath(text, workflow.launchDir, "--${name}", rule.format == 'directory-path') : text
}

// These changes are placed by their coordinates in the genome, which a FASTA sample lacks.
def needsAnnotation(change) {
    return change in ['retained-introns', 'variants']
}

def checkCombinations(given) {
    def trains = given.labels || given.experiments
    def faults = [
        '--input is missing. Give a samplesheet or a single file; --help lists the parameters.': !given.input,
        '--reference is an empty file. Give the whole reference annotation, or leave the parameter out.': given.reference && given.reference.size() == 0,
        '--repeats and --soft_masked are two ways to give the repeats. Choose one of them.': given.repeats && given.soft_masked,
        '--train_introns needs --reference and --genome, from which it simulates false introns.': given.train_introns && !(given.reference && given.genome),
        '--train_introns and --intron_model are two ways to get an intron model. Choose one of them.': given.train_introns && given.intron_model,
        '--false_introns is used only to train an intron model. Add --train_introns.': given.false_introns && !given.train_introns,
        '--labels, --experiments and --model are three ways to get a localization model. Choose one of them.': [given.labels, given.experiments, given.model].findAll().size() > 1,
        'Training needs the RNAs that the labels describe. Give them as --train_transcripts.': trains && !(given.train_transcripts || given.reference),
        '--train_transcripts and --test_labels are used only in training. Add --labels or --experiments.': !trains && (given.train_transcripts || given.test_labels),
        '--fractions and --abundances help to make labels from your experiment. Give its tables as --experiments.': (given.fractions || given.abundances) && !given.experiments,
        '--label_columns is used only in training. Add --labels or --experiments.': given.label_columns && !trains,
        '--recipe needs --labels or --experiments, because the bundled model has its own features.': given.recipe != 'default' && !(trains || given.model || given.skip_predict),
        '--assays works only with the bundled model. Leave it out when you train or give your own.': given.assays && (trains || given.model),
        '--assays and --by_gene add to the predictions, so they cannot go with --skip_predict.': (given.assays || given.by_gene) && given.skip_predict,
        '--save_features cannot go with --skip_featurize, which leaves out the stage that writes the features.': given.save_features && given.skip_featurize,
        '--ablate motifs needs the motifs, so it cannot go with --skip_explain or --skip_motifs.': given.ablate == 'motifs' && (given.skip_explain || given.skip_motifs),
        '--ablate variants needs a VCF file. Give it as --variants.': given.ablate == 'variants' && !given.variants,
        '--variants is used only by --ablate variants. Give both, or neither.': given.variants && given.ablate != 'variants',
        '--rmats is used only by --ablate retained-introns. Give both, or leave out --rmats.': given.rmats && given.ablate != 'retained-introns',
        '--ablate_ids chooses the RNAs for --ablate. Add --ablate to say what to change in them.': given.ablate_ids && !given.ablate,
    ]
    faults.each { message, holds -> holds ? error(message) : null }
}

def checkPlaces(given) {
    def unsafe = unsafeCharacter(workflow.workDir) ?: workflow.workDir.toString().find(/[ '()#%]/)
    if (unsafe) {
        error("Nextflow cannot handle the character '${unsafe}' in the work folder ${workflow.workDir}. Choose another folder with -w.")
    }
    def image = workflow.containerEngine && workflow.container instanceof CharSequence ? workflow.container.toString() : null
    if (image && given.container && image != given.container) {
        error("--container is ${given.container}, but the configuration gives ${image}. In a configuration file, set process.container and not params.container.")
    }
    if (image && workflow.containerEngine in ['singularity', 'apptainer']) {
        checkedPath(image, workflow.launchDir, '--container (the default image is made by containers/build apptainer)', false)
    }
}

// Every parameter by name, with the type that the schema gives it.
def checkedParameters(raw) {
    def rules = parameterGroups().collectEntries { group -> group['properties'] }
    // Sites' shared configurations describe themselves in config_profile_*.
    def unknown = raw.keySet().findAll { name -> !rules.containsKey(name) && !name.startsWith('config_profile_') }
    if (unknown) {
        def name = unknown.max { one -> one.size() }
        def meant = rules.keySet().find { known -> known.replace('_', '') == name.toLowerCase().replaceAll(/[-_]/, '') }
        error("There is no parameter --${name}. ${meant ? 'Write it as --' + meant : 'The parameters are listed by --help'}.")
    }
    def given = rules.collectEntries { name, rule -> [name, checkedValue(name, rule, raw[name])] }
    checkCombinations(given)
    checkPlaces(given)
    if (given.introns_per_task) {
        log.warn('--introns_per_task has no effect, because the introns of a sample are judged together. You can leave it out.')
    }
    return given
}

// As JSON that -params-file reads back.
def parametersAsJson(given) {
    def plain = given.collectEntries { name, value ->
        [name, value instanceof List ? value.join(',') ?: null : value instanceof java.nio.file.Path ? value.toString() : value]
    }
    return groovy.json.JsonOutput.prettyPrint(groovy.json.JsonOutput.toJson(plain))
}
