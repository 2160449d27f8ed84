"""Whether a slow connection loses races or games of Spit, and whether flooding beats the pace."""
