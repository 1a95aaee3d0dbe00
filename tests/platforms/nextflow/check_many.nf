// The checks that main.nf makes at its start, on many sets of parameters in one launch.

include { checkedParameters } from '../../../subworkflows/parameters'
include { readSamples } from '../../../subworkflows/samples'

// Nextflow wraps the exception once for each included function that it passes through.
def messageOf(exception) {
    return exception.cause ? messageOf(exception.cause) : exception.message
}

def outcome(raw) {
    try {
        return readSamples(checkedParameters(raw)).collect { entry -> "${entry[0].id}:${entry[0].kind}:${entry[2].size()}" }.join(' ')
    }
    catch (Exception refusal) {
        return "refused: ${messageOf(refusal)}"
    }
}

workflow {
    def cases = new groovy.json.JsonSlurper().parseText(file('cases.json').text)
    file('outcomes.json').text = groovy.json.JsonOutput.toJson(cases.collect { raw -> outcome(raw) })
}
