"""An annotation as the table that the page draws isoforms from."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rnafate.genomics.annotation import Annotation


def isoform_table(annotation: Annotation) -> pd.DataFrame:
    """`exon_steps` has the lengths of the exons and the introns in turn, from the left."""
    bounds = np.searchsorted(annotation.owner, np.arange(len(annotation.ids) + 1))
    edges = np.column_stack([annotation.start, annotation.end]).ravel()
    steps = np.delete(np.diff(edges, prepend=0), 2 * bounds[:-1])
    lists = pa.LargeListArray.from_arrays(
        2 * bounds - np.arange(len(bounds)), pa.array(steps).cast(pa.string())
    )
    cds = np.array([span or (np.nan, np.nan) for span in annotation.cds], float).reshape(-1, 2)
    return pd.DataFrame(
        {
            "id": annotation.ids,
            "gene_id": annotation.gene_ids,
            "gene_name": annotation.gene_names,
            "chrom": annotation.contigs,
            "start": annotation.start[bounds[:-1]],
            "end": annotation.end[bounds[1:] - 1],
            "strand": annotation.strands,
            "exons": np.diff(bounds),
            "cds_from": cds[:, 0] + 1,
            "cds_to": cds[:, 1],
            "exon_steps": pc.binary_join(lists, " ").to_pandas(),
        }
    )
