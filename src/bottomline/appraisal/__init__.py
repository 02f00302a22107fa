"""What each study is and found. A value that the text does not support is None."""
