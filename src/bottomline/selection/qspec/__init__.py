"""QSpec: Sarker, Mollá and Paris, 2012 and 2013. Equation numbers are those of 2013."""
