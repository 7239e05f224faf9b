"""What only a long run needs: archives, worker processes, clusters, a journal and a progress bar."""
