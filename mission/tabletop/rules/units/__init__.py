"""The two forces: deploying, moving and fighting."""
