"""What the columns of the page's tables mean."""

import re

MEANINGS = {
    "place": "On the genome, counted from 1 as in a genome browser, with the strand.",
    "new_place": "Where the intron or the transcript is after the change.",
    "score": "The probability that the intron is real.",
    "call": "An intron is real if its score reaches the threshold. An RNA gets its likelier side.",
    "known": "1 if the reference annotation holds this intron.",
    "action": "What is best done with the intron, judged in its transcripts: keep, correct or remove.",
    "confidence": "The probability that this action is right.",
    "alternative": "The likelier intron that this one is corrected to.",
    "reason": "The chief cause of a low score.",
    "status": "ok, or else why there is no result.",
    "samples": "How many of the inputs hold the intron.",
    "support": "How many reads or transcripts hold it.",
    "location": "The one-word answer. It is mixed where the RNA has no clear preference.",
    "caution": "Why the model does not apply to this RNA.",
    "top_compartment": "The likeliest compartment on the side that is called.",
    "p_.*": "The probability that the RNA is enriched there.",
    "nuclear_ratio": "The predicted log2 of nucleus over cytoplasm, against the median gene.",
    "membrane_ratio": "The predicted log2 of membrane over cytosol.",
    ".*_(low|high)": "An end of the interval around the estimate.",
    "label": "The place, or other outcome, that the row is about.",
    "toward": "The chief causes that raise the probability.",
    "away": "The chief causes that lower the probability.",
    "differs_by": "The causes that raise the higher isoform above the lower one.",
    "(higher|lower)": "The gene's likeliest, or least likely, isoform for this label.",
    "importance": "How far the feature moves a prediction on average; for a motif, the sum over its k-mers.",
    "direction": "Whether more of it moves the prediction toward the label or away from it.",
    "important": "1 if the feature stands out from the others and has a clear direction.",
    "pcc": "The correlation between a feature's value and its effect. Near 1, more of it means toward.",
    "z": "How many standard deviations this row stands out from others of its kind.",
    "consensus": "The motif in IUPAC letters, where R is A or G and Y is C or U.",
    "odds_ratio": "Above 1, the motif is commoner in the RNAs with the label than in like RNAs without.",
    "holders": "How many unrelated RNAs hold the motif.",
    "expected_holders": "How many would hold it by chance, given their lengths and composition.",
    "p": "The p-value, not corrected for the number of tests.",
    "fdr": "The false discovery rate: the share of findings this strong that is expected to be false.",
    "delta(_.*)?": "The probability after the change, less that before it.",
    "decoy_delta": "What masking as many bases of like random words does.",
    "decoy_p": "The p-value against those random words.",
    "group": "All the RNAs, those that have the label (positive), or those that lack it (negative).",
    "t": "The mean change, in standard errors.",
    "site_(before|after)": "The strength of the splice site, as log-odds.",
    "auroc.*": "The chance that a positive record outranks a negative one; 0.5 is guessing.",
}


def meaning(column: str) -> str:
    return next((words for name, words in MEANINGS.items() if re.fullmatch(name, column)), "")
