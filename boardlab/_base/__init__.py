"""What every layer needs: errors, sentences, numbers, files and where work is stored."""
