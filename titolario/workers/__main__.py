from titolario.workers.local import serve

serve()
