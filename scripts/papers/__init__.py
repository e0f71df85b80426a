"""Each paper's figures beside ours."""
