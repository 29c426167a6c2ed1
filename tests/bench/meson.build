subdir('trust')
subdir('window')
