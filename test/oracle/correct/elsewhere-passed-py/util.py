def add(xs, x):
    xs.append(x)
