"""Whether a slow connection loses races or games of Spit, whether flooding beats the pace, and what lies gain."""
