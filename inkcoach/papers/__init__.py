"""The methods of Simonnet 2017 and Bouillon 2015, to set beside the default one."""
