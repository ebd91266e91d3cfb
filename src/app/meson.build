subdir('cli')

app_sources = files('main.c')
