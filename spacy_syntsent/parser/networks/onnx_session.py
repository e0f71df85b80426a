"""An exported network, loaded into ONNX Runtime."""


class Session:
    """Runs a graph on one thread: more cores are better spent on more processes.

    It has no pool of threads, so it survives a fork. Threads may share it.
    """

    def __init__(self, graph: bytes) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # in case it was imported before this package
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # a plan for each input shape, and ours are many
        session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self.graph, self.run = graph, session.run
        self.metadata: dict[str, str] = session.get_modelmeta().custom_metadata_map

    def __reduce__(self) -> tuple:
        return Session, (self.graph,)
