// Carry the parts of a split input through their own tasks, and bring their tables together in order.

// The output of RNAFATE_SPLIT as one [meta, part] each; meta gains the part's number and their count.
def scattered(splits) {
    return splits.flatMap { meta, files ->
        def parts = files instanceof List ? files.toSorted { part -> part.name } : [files]
        parts.withIndex().collect { pair -> [meta + [part: pair[1], parts: parts.size()], pair[0]] }
    }
}

// The input of RNAFATE_MERGE. Each sample goes on as soon as its own parts are done.
def gathered(tables, name) {
    return tables
        .map { meta, table -> [groupKey(meta.findAll { key, _value -> key != 'part' }, meta.parts), [meta.part, table]] }
        .groupTuple()
        .map { key, parts ->
            [key.getGroupTarget() + [table: name], parts.toSorted { pair -> pair[0] }.collect { pair -> pair[1] }]
        }
}

// The output of RNAFATE_MERGE, under the sample's own meta again.
def merged(tables) {
    return tables.map { meta, table -> [meta.findAll { key, _value -> !(key in ['parts', 'table']) }, table] }
}
