// Another pipeline, which includes one module and nothing else of rnafate.

include { RNAFATE_PREDICT } from '../../../modules/rnafate/predict/main'

workflow {
    RNAFATE_PREDICT(channel.of([[id: params.name], file(params.fasta, glob: false), [], [], []]), [])
}
