"""Every intron feature, in plain words."""


def _both(name: str, text: str) -> dict[str, str]:
    return {f"{site}_{name}": text.format(site=site) for site in ("donor", "acceptor")}


FEATURE_DESCRIPTIONS = {
    "gc_ag": "the motif is GC-AG",
    "at_ac": "the motif is AT-AC",
    "noncanonical": "the motif is none of GT-AG, GC-AG and AT-AC",
    **_both("core", "match of the bases next to the {site} to real {site}s"),
    **_both("strength", "strength of the {site} with its 200 nt of context on each side"),
    **_both("rival", "how much stronger the best other {site} within 20 nt is"),
    "weaker_site": "strength of the weaker splice site",
    "both_sites": "summed strength of both splice sites",
    "opposite_strand": "strength of the best intron within 20 nt on the opposite strand",
    "branch_point": "match of the best branch point",
    "branch_point_distance": "distance from the branch point to the acceptor",
    "polypyrimidine_tract": "share of C and T between the branch point and the acceptor",
    "ag_free_length": "length free of AG before the acceptor",
    "minor_spliceosome": "match to the donor and branch site of U12 introns",
    "length": "intron length",
    "usual_length": "how common introns of this length are in the model's species",
    "site_gc": "GC content within 200 nt of the splice sites",
    "donor_cpg": "number of CpG within 200 nt of the donor",
    "direct_repeat": "length of the direct repeat at the ends; only a long one suggests template switching",
    "flank_similarity": "similarity of the sequence around the two splice sites",
    **_both("high_copy", "share of high-copy sequence, such as Alu, around the {site}"),
    "gc": "GC content of the intron",
    "cpg_ratio": "observed over expected CpG in the intron",
    "cpg_island": "the intron as a whole is a CpG island",
    "reads": "reads that support the intron",
    "neighbour_reads": "reads of the best other junction within 5 nt",
    "read_support": "read support; below zero only if a compendium has few reads",
    "better_neighbour": "how much better a junction within 5 nt is supported",
    **_both("repeat", "the {site} lies in a repeat"),
    **_both("distance", "distance to the nearest other annotated {site}"),
    "annotated_site_nearby": "closeness of an annotated splice site to one that no other intron uses",
    "antisense_exon": "a splice site lies in an exon of the opposite strand",
    **_both("phylop", "phyloP conservation of the {site}"),
    **_both("phastcons", "phastCons conservation of the {site}"),
    **_both("maxentscan", "MaxEntScan score of the {site}"),
}
