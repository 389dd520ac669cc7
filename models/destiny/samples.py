def samples(request):
    return [{}]


def observables(a):
    return ()
