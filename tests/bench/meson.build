subdir('store')
subdir('trust')
subdir('window')
