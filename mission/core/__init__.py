"""The contract that every module keeps."""
