"""From a vendor's file or a dataframe to rows of times and prices."""
