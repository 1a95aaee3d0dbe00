// Check the parameters against nextflow_schema.json, without a plugin, since compute nodes are often offline.

def parameterGroups() {
    def schema = new groovy.json.JsonSlurper().parseText(file("${projectDir}/nextflow_schema.json", glob: false).text)
    return schema['$defs'].values().toList()
}

def helpText() {
    def sections = parameterGroups().collect { group ->
        def lines = group['properties'].collect { name, rule ->
            def choices = rule['enum'] ? " (${rule['enum'].join(', ')})" : ''
            def preset = rule['default'] ? " [${rule['default']}]" : ''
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
        error("${place}: ${text} is remote, and the pipeline downloads nothing; fetch it first")
    }
    def path = base.resolve(text.replaceFirst(/^~(?=\/)/) { _tilde -> System.getProperty('user.home') })
    if (!path.exists() || path.isDirectory() != folder) {
        error("${place}: there is no ${folder ? 'folder' : 'file'} ${path}")
    }
    [path, path.toRealPath()].each { form ->
        if (unsafeCharacter(form)) {
            error("${place}: Nextflow cannot pass on the ${unsafeCharacter(form)} in ${form}; rename or copy it")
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
        return rule.format ? [] : rule['default']
    }
    if (rule.type == 'boolean') {
        return text ==~ /(?i)true|false/ ? text.toBoolean() : error("--${name} takes true, false or no value, not ${text}")
    }
    if (text == 'true') {
        error("--${name} needs a value")
    }
    if (rule.type == 'integer') {
        def fits = text.isInteger() && text.toInteger() >= rule.minimum
        return fits ? text.toInteger() : error("--${name} must be a whole number from ${rule.minimum}, not ${text}")
    }
    if (rule['enum'] && !rule['enum'].contains(text)) {
        error("--${name} must be one of ${rule['enum'].join(', ')}, not ${text}")
    }
    if (rule.pattern && !(text ==~ rule.pattern)) {
        error("--${name} cannot be ${text}. ${rule.description}")
    }
    if (rule.format == 'file-paths') {
        return checkedPaths(value instanceof List ? value.join(',') : text, workflow.launchDir, "--${name}")
    }
    return rule.format ? checkedPath(text, workflow.launchDir, "--${name}", rule.format == 'directory-path') : text
}

def checkCombinations(given) {
    def trains = given.labels || given.experiments
    def faults = [
        '--input is missing; give a samplesheet or one file, or see --help': !given.input,
        '--repeats and --soft_masked both give the repeats; choose one': given.repeats && given.soft_masked,
        '--train_introns needs --reference and --genome': given.train_introns && !(given.reference && given.genome),
        '--train_introns and --intron_model both give the intron model; choose one': given.train_introns && given.intron_model,
        '--labels, --experiments and --model each give the localization model; choose one': [given.labels, given.experiments, given.model].findAll().size() > 1,
        'training needs the labelled RNAs; give --train_transcripts': trains && !(given.train_transcripts || given.reference),
        '--train_transcripts and --test_labels need --labels or --experiments': !trains && (given.train_transcripts || given.test_labels),
        '--fractions needs the counts that it describes; give --experiments': given.fractions && !given.experiments,
        '--label_columns needs --labels or --experiments': given.label_columns && !trains,
        '--recipe needs --labels or --experiments; the bundled models have their own': given.recipe != 'default' && !(trains || given.model || given.skip_predict),
        '--save_features needs the stage that --skip_featurize leaves out': given.save_features && given.skip_featurize,
        '--ablate motifs needs the motifs, which a --skip leaves out': given.ablate == 'motifs' && (given.skip_explain || given.skip_motifs),
    ]
    faults.each { message, holds -> holds ? error(message) : null }
}

def checkPlaces(given) {
    def unsafe = unsafeCharacter(workflow.workDir) ?: workflow.workDir.toString().find(/[ '()#%]/)
    if (unsafe) {
        error("Nextflow cannot pass on the '${unsafe}' in the work folder ${workflow.workDir}; choose another with -w")
    }
    def image = workflow.containerEngine && workflow.container instanceof CharSequence ? workflow.container.toString() : null
    if (image && given.container && image != given.container) {
        error("--container is ${given.container}, but the configuration gives ${image}; in a file, set only process.container")
    }
    if (image && workflow.containerEngine in ['singularity', 'apptainer']) {
        checkedPath(image, workflow.launchDir, '--container (containers/build apptainer makes the default)', false)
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
        error("there is no parameter --${name}; ${meant ? 'write --' + meant : 'see --help'}")
    }
    def given = rules.collectEntries { name, rule -> [name, checkedValue(name, rule, raw[name])] }
    checkCombinations(given)
    checkPlaces(given)
    return given
}

// As JSON that -params-file reads back.
def parametersAsJson(given) {
    def plain = given.collectEntries { name, value ->
        [name, value instanceof List ? value.join(',') ?: null : value instanceof java.nio.file.Path ? value.toString() : value]
    }
    return groovy.json.JsonOutput.prettyPrint(groovy.json.JsonOutput.toJson(plain))
}
