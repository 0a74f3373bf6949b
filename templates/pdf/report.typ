#json(bytes(sys.inputs.data)).title
