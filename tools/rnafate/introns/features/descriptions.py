"""Every intron feature, in plain words."""


def _both(name: str, text: str) -> dict[str, str]:
    return {f"{site}_{name}": text.format(site=site) for site in ("donor", "acceptor")}


FEATURE_DESCRIPTIONS = {
    "gc_ag": "the splice motif is GC-AG",
    "at_ac": "the splice motif is AT-AC",
    "noncanonical": "the splice motif is not GT-AG, GC-AG or AT-AC",
    **_both("core", "how well the bases around the {site} match those of real {site}s"),
    **_both("strength", "strength of the {site}, judged with 200 nt on each side"),
    **_both("rival", "how much stronger the best other {site} within 20 nt is"),
    "weaker_site": "strength of the weaker splice site",
    "both_sites": "summed strength of both splice sites",
    "opposite_strand": "strength of the best intron within 20 nt on the opposite strand",
    "branch_point": "strength of the best branch point",
    "branch_point_distance": "distance from the branch point to the acceptor",
    "polypyrimidine_tract": "share of C and T between the branch point and the acceptor",
    "ag_free_length": "length of the stretch without AG before the acceptor",
    "minor_spliceosome": "match to the donor and branch site of minor (U12) introns",
    "length": "intron length",
    "usual_length": "how common introns of this length are in the model's species",
    "site_gc": "GC content within 200 nt of the splice sites",
    "donor_cpg": "number of CpGs within 200 nt of the donor",
    "direct_repeat": "length of the direct repeat at the ends; only a long one suggests template switching",
    "flank_similarity": "similarity of the sequence around the two splice sites",
    **_both("high_copy", "share of high-copy sequence, such as Alu, around the {site}"),
    "gc": "GC content of the intron",
    "cpg_ratio": "ratio of observed to expected CpG in the intron",
    "cpg_island": "the intron as a whole is a CpG island",
    "reads": "number of reads that support the intron",
    "neighbour_reads": "number of reads for the best other junction within 5 nt",
    "read_support": "read support (negative only if a compendium has few reads)",
    "better_neighbour": "how much better a junction within 5 nt is supported",
    **_both("repeat", "the {site} lies in a repeat"),
    **_both("distance", "distance to the nearest other annotated {site}"),
    "annotated_site_nearby": "how close an annotated splice site is to a site that only this intron uses",
    "antisense_exon": "a splice site lies in an exon of the opposite strand",
    **_both("phylop", "phyloP conservation of the {site}"),
    **_both("phastcons", "phastCons conservation of the {site}"),
    **_both("maxentscan", "MaxEntScan score of the {site}"),
}
