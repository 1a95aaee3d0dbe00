"""Why a model says what it says, of transcripts and of introns alike."""
