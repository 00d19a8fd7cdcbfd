new Build(this).needs(Nginx.program() != null, "nginx is not installed; install Debian's nginx-light")
