subdir('trust')
