<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>CausesPage</name>
    <message>
        <source>No graph is open.</source>
        <translation>未打开任何图。</translation>
    </message>
    <message>
        <source>Looking for the causes…</source>
        <translation>正在查找原因…</translation>
    </message>
    <message>
        <source>What to do, the best first</source>
        <translation>可采取的措施，最有效的在前</translation>
    </message>
    <message>
        <source>Each root cause, with the dynamic nodes and the work that it affects</source>
        <translation>各个根因，及其影响的动态节点和计算量</translation>
    </message>
</context>
<context>
    <name>Choice</name>
    <message>
        <source>Platform file…</source>
        <translation>平台文件…</translation>
    </message>
    <message>
        <source>Open a CANN platform file</source>
        <translation>打开 CANN 平台文件</translation>
    </message>
    <message>
        <source>Platform file (*.ini)</source>
        <translation>平台文件 (*.ini)</translation>
    </message>
    <message>
        <source>Devices…</source>
        <translation>设备…</translation>
    </message>
    <message>
        <source> Plan for </source>
        <translation> 目标芯片 </translation>
    </message>
    <message>
        <source> Run on </source>
        <translation> 运行设备 </translation>
    </message>
</context>
<context>
    <name>ClusterList</name>
    <message>
        <source>A graph that GE does not cut has no clusters.</source>
        <translation>GE 不切分的图没有簇。</translation>
    </message>
    <message>
        <source>No graph is open.</source>
        <translation>未打开任何图。</translation>
    </message>
</context>
<context>
    <name>ComparePage</name>
    <message>
        <source>Pin this cut and then change a setting, or compare with another file.</source>
        <translation>固定当前切分后修改设置，或与另一个文件比较。</translation>
    </message>
    <message>
        <source>Pin this cut</source>
        <translation>固定当前切分</translation>
    </message>
    <message>
        <source>Compare with a file…</source>
        <translation>与文件比较…</translation>
    </message>
    <message>
        <source>Check against GE&apos;s cut…</source>
        <translation>与 GE 的切分核对…</translation>
    </message>
    <message>
        <source>GE&apos;s After_DSP dump</source>
        <translation>GE 的 After_DSP 转储</translation>
    </message>
    <message>
        <source>The earlier graph</source>
        <translation>较早的图</translation>
    </message>
    <message>
        <source>%1 differences from %2, which is on the left</source>
        <translation>与%2（左侧）有 %1 处差异</translation>
    </message>
</context>
<context>
    <name>Docks</name>
    <message>
        <source>Every trial is stored, and listed here.</source>
        <translation>每次试验都会保存并列在此处。</translation>
    </message>
    <message>
        <source>Double-click a trial to adopt its workload and config</source>
        <translation>双击一次试验以采用其负载和配置</translation>
    </message>
    <message>
        <source>Workloads</source>
        <translation>负载</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Choose a workload and press Run.</source>
        <translation>请选择一个负载并按“运行”。</translation>
    </message>
    <message>
        <source>No graph is open.</source>
        <translation>未打开任何图。</translation>
    </message>
    <message>
        <source>No node of this graph has a kernel here. File → Add a kernel adds one.</source>
        <translation>此图中没有节点有可用的核函数。可通过“文件 → 添加核函数”添加。</translation>
    </message>
</context>
<context>
    <name>ErrorBanner</name>
    <message>
        <source>Try %1</source>
        <translation>试试 %1</translation>
    </message>
    <message>
        <source>Show the node</source>
        <translation>显示该节点</translation>
    </message>
</context>
<context>
    <name>Exporter</name>
    <message>
        <source>Another export is still being written.</source>
        <translation>另一项导出尚未完成。</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>已写入 %1</translation>
    </message>
</context>
<context>
    <name>GearsPage</name>
    <message>
        <source>Open a CSV with a row for each request and a column for each dimension.</source>
        <translation>打开一个 CSV 文件：每行一个请求，每列一个维度。</translation>
    </message>
    <message>
        <source>Open requests…</source>
        <translation>打开请求…</translation>
    </message>
    <message>
        <source>Budget: </source>
        <translation>档位数：</translation>
    </message>
    <message>
        <source>Caps, as seq=512</source>
        <translation>上限，如 seq=512</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Tables (*.csv *.tsv *.txt);;All files (*)</source>
        <translation>表格 (*.csv *.tsv *.txt);;所有文件 (*)</translation>
    </message>
    <message>
        <source>For this model</source>
        <translation>针对此模型</translation>
    </message>
    <message>
        <source>Choose the column that gives each free dimension.</source>
        <translation>请为每个未固定的维度选择对应的列。</translation>
    </message>
    <message>
        <source>Multiples, as seq=32</source>
        <translation>倍数，如 seq=32</translation>
    </message>
</context>
<context>
    <name>Message</name>
    <message>
        <source>&apos;{}&apos; is not a data type</source>
        <translation>“{}”不是数据类型</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a distribution; use uniform, zipf, constant or sorted</source>
        <translation>“{}”不是分布；请使用 uniform、zipf、constant 或 sorted</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a knob that is free to vary; the default is: {}</source>
        <translation>“{}”不是可变化的参数；默认配置为：{}</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a size, a range such as 1~8, or -1</source>
        <translation>“{}”不是大小、范围（如 1~8）或 -1</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a type; use one such as float32, float16 or int32</source>
        <translation>“{}”不是类型；请使用 float32、float16、int32 等</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a verdict</source>
        <translation>“{}”不是有效的结论</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is too large, or divides by 0</source>
        <translation>“{}”过大或除以了 0</translation>
    </message>
    <message>
        <source>(or more columns than there are), use the nearest one that it does</source>
        <translation>（或列数多于实际列数），请使用最接近的合法值</translation>
    </message>
    <message>
        <source>+{} edges</source>
        <translation>+{} 条边</translation>
    </message>
    <message>
        <source>{} is one number</source>
        <translation>{0} 只能是一个数</translation>
    </message>
    <message>
        <source>{} is one number, {} at most</source>
        <translation>{0} 只能是一个数，且不超过 {1}</translation>
    </message>
    <message>
        <source>{} takes a whole number, not &apos;{}&apos;</source>
        <translation>{0} 需要整数，而不是“{1}”</translation>
    </message>
    <message>
        <source>{} cannot be negative</source>
        <translation>{0} 不能为负</translation>
    </message>
    <message>
        <source>{} does not go with a graph, which sets it</source>
        <translation>{0} 由图决定，不能与图同时给出</translation>
    </message>
    <message>
        <source>{} is 0 or 1</source>
        <translation>{0} 只能是 0 或 1</translation>
    </message>
    <message>
        <source>{} takes whole numbers such as 4,50, not &apos;{}&apos;</source>
        <translation>{0} 需要形如 4,50 的整数，而不是“{1}”</translation>
    </message>
    <message>
        <source>1 for CANN&apos;s deterministic mode</source>
        <translation>1 表示 CANN 的确定性模式</translation>
    </message>
    <message>
        <source>1 to add a weight for each value, not 1</source>
        <translation>1 表示为每个值累加权重，而不是 1</translation>
    </message>
    <message>
        <source>1 writes past the caches</source>
        <translation>1 表示绕过缓存写入</translation>
    </message>
    <message>
        <source>2 loads one tile while another is worked on</source>
        <translation>2 表示处理一个分块的同时加载另一个</translation>
    </message>
    <message>
        <source>; `inspect {}` lists them</source>
        <translation>；可用 `inspect {0}` 列出节点</translation>
    </message>
    <message>
        <source>; did you mean {}?</source>
        <translation>；是否想输入 {}？</translation>
    </message>
    <message>
        <source>; there are: {}</source>
        <translation>；可选项：{}</translation>
    </message>
    <message>
        <source>A figure in the HTML and PDF reports: {}</source>
        <translation>HTML 和 PDF 报告中的插图：{}</translation>
    </message>
    <message>
        <source>A report by Tilescope {}.</source>
        <translation>本报告由 Tilescope {} 生成。</translation>
    </message>
    <message>
        <source>A static graph with fewer nodes runs as dynamic</source>
        <translation>节点数少于此值的静态图按动态执行</translation>
    </message>
    <message>
        <source>A wider output is copied alone</source>
        <translation>宽于此值的输出单独拷贝</translation>
    </message>
    <message>
        <source>ATC needs two gears or more; for one, fix the shape</source>
        <translation>ATC 至少需要两个档位；只有一个时请固定形状</translation>
    </message>
    <message>
        <source>Adopt</source>
        <translation>采用</translation>
    </message>
    <message>
        <source>Affects</source>
        <translation>影响</translation>
    </message>
    <message>
        <source>After</source>
        <translation>之后</translation>
    </message>
    <message>
        <source>After us</source>
        <translation>之后 us</translation>
    </message>
    <message>
        <source>After. {}.</source>
        <translation>之后，{}。</translation>
    </message>
    <message>
        <source>All cores</source>
        <translation>所有核</translation>
    </message>
    <message>
        <source>Attribute</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Axes inside one tile</source>
        <translation>一个分块内的轴数</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>Before us</source>
        <translation>之前 us</translation>
    </message>
    <message>
        <source>Before. {}.</source>
        <translation>之前，{}。</translation>
    </message>
    <message>
        <source>Best screened µs on {}; darker is faster</source>
        <translation>在 {} 上初筛的最短耗时（µs）；越深越快</translation>
    </message>
    <message>
        <source>Best us</source>
        <translation>最佳 us</translation>
    </message>
    <message>
        <source>Best, us</source>
        <translation>最佳，us</translation>
    </message>
    <message>
        <source>Bincount takes an int32 array and size, and float32, int32 or int64 weights</source>
        <translation>Bincount 需要 int32 的数组和大小，以及 float32、int32 或 int64 的权重</translation>
    </message>
    <message>
        <source>Bincount&apos;s array must have rank 1</source>
        <translation>Bincount 的数组必须是一维</translation>
    </message>
    <message>
        <source>Bincount&apos;s array, weights and bins must have rank 1</source>
        <translation>Bincount 的数组、权重和桶必须是一维</translation>
    </message>
    <message>
        <source>Bincount&apos;s size must have rank 0 or 1</source>
        <translation>Bincount 的大小必须是标量或一维</translation>
    </message>
    <message>
        <source>Bins per value read above which auto adds in global memory</source>
        <translation>桶数与读取值数之比超过此值时，auto 在全局内存中累加</translation>
    </message>
    <message>
        <source>Boundary bytes</source>
        <translation>边界字节数</translation>
    </message>
    <message>
        <source>Broadcast cannot copy {} values</source>
        <translation>Broadcast 无法拷贝 {} 类型的值</translation>
    </message>
    <message>
        <source>Broadcast&apos;s lists of extents and strides differ in length</source>
        <translation>Broadcast 的长度列表与步长列表长度不同</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>档位数</translation>
    </message>
    <message>
        <source>Busiest core</source>
        <translation>最忙的核</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>字节</translation>
    </message>
    <message>
        <source>Bytes copied, counted by {}</source>
        <translation>拷贝字节数，由 {} 统计</translation>
    </message>
    <message>
        <source>CANN asks for {} B of scratch, but its kernel writes {} B; this Plan allocates enough</source>
        <translation>CANN 申请 {} B 临时空间，但其核函数会写入 {} B；本方案已分配足够空间</translation>
    </message>
    <message>
        <source>CANN does not offer mode=whole for a single row</source>
        <translation>CANN 对单行输入不提供 mode=whole</translation>
    </message>
    <message>
        <source>CANN generates this Split for architectures 3510 and 5102, not for {}</source>
        <translation>CANN 仅为架构 3510 和 5102 生成此 Split，不支持 {}</translation>
    </message>
    <message>
        <source>CANN has no SIMT Bincount for {}; it uses the AI CPU</source>
        <translation>CANN 在 {} 上没有 SIMT Bincount，改用 AI CPU</translation>
    </message>
    <message>
        <source>CANN tiles {} bins but has no NPU kernel for them</source>
        <translation>CANN 能为 {} 类型的桶分块，但没有对应的 NPU 核函数</translation>
    </message>
    <message>
        <source>CANN uses this extra scratch on architecture 2201 only, not on {}</source>
        <translation>CANN 仅在架构 2201 上使用此额外临时空间，在 {} 上不使用</translation>
    </message>
    <message>
        <source>CANN&apos;s extra scratch has no cap, and its {} B exceed the {} B of UB</source>
        <translation>CANN 的额外临时空间没有上限，其 {} B 超过了 UB 的 {} B</translation>
    </message>
    <message>
        <source>CANN&apos;s kernel clears the bins from {} cores, not {}, and so past their end; ours does not</source>
        <translation>CANN 的核函数用 {} 个核（而非 {} 个）清零各桶，因此会越界；我们的不会</translation>
    </message>
    <message>
        <source>CANN&apos;s kernel writes out of bounds for a value outside [0, {}); ours skips and counts it</source>
        <translation>值不在 [0, {}) 内时，CANN 的核函数会越界写入；我们的会跳过并计数</translation>
    </message>
    <message>
        <source>Cannot be run because</source>
        <translation>无法运行的原因</translation>
    </message>
    <message>
        <source>Caps</source>
        <translation>上限</translation>
    </message>
    <message>
        <source>Causes</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Changed knobs</source>
        <translation>改变的参数</translation>
    </message>
    <message>
        <source>Check against GE</source>
        <translation>与 GE 核对</translation>
    </message>
    <message>
        <source>Cluster</source>
        <translation>簇</translation>
    </message>
    <message>
        <source>Clusters</source>
        <translation>簇</translation>
    </message>
    <message>
        <source>Clusters: {} static, {} dynamic</source>
        <translation>簇：{} 个静态，{} 个动态</translation>
    </message>
    <message>
        <source>Colour by</source>
        <translation>着色方式</translation>
    </message>
    <message>
        <source>Compare with a file</source>
        <translation>与文件比较</translation>
    </message>
    <message>
        <source>Computed</source>
        <translation>计算值</translation>
    </message>
    <message>
        <source>Computed by Tilescope for {} on {}</source>
        <translation>由 Tilescope 为 {} 在 {} 上计算</translation>
    </message>
    <message>
        <source>Config</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>Configs that gave no right result</source>
        <translation>未得到正确结果的配置</translation>
    </message>
    <message>
        <source>Constants</source>
        <translation>常量</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>份数</translation>
    </message>
    <message>
        <source>Cores that divide a row</source>
        <translation>分担同一行的核数</translation>
    </message>
    <message>
        <source>Cost of a dynamic node</source>
        <translation>动态节点的开销</translation>
    </message>
    <message>
        <source>Cost of a static cluster</source>
        <translation>静态簇的开销</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>Counted</source>
        <translation>统计项</translation>
    </message>
    <message>
        <source>Counts</source>
        <translation>统计</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Default us</source>
        <translation>默认 us</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Device log</source>
        <translation>设备日志</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Difference from GE&apos;s cut</source>
        <translation>与 GE 切分的差异</translation>
    </message>
    <message>
        <source>Differences</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Driver</source>
        <translation>驱动</translation>
    </message>
    <message>
        <source>Dynamic clusters</source>
        <translation>动态簇</translation>
    </message>
    <message>
        <source>Each result was checked before it was timed. Finalists were measured afresh, in turn with the default. Intervals are of 95%, and overlapping ones are a tie. A time belongs to the device that it was measured on: a CPU or GPU time says nothing of NPU time, nor of NPU ranking.</source>
        <translation>每个结果都先校验再计时。入围配置与默认配置交替重新测量。区间的置信度为 95%，区间重叠即为持平。耗时只属于测量所用的设备：CPU 或 GPU 的耗时不能说明 NPU 上的耗时或排名。</translation>
    </message>
    <message>
        <source>Each workload before and after, measured</source>
        <translation>各负载的前后对比（实测）</translation>
    </message>
    <message>
        <source>Edited tiling</source>
        <translation>修改后的分块</translation>
    </message>
    <message>
        <source>Elements of a row held in UB at once</source>
        <translation>一行中同时放入 UB 的元素数</translation>
    </message>
    <message>
        <source>English</source>
        <translation>English</translation>
    </message>
    <message>
        <source>Every distinct cut, computed</source>
        <translation>所有不同的切分（计算值）</translation>
    </message>
    <message>
        <source>Export tiling</source>
        <translation>导出分块</translation>
    </message>
    <message>
        <source>Failures</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Fewest nodes in a static cluster; -1 makes all dynamic (default 4)</source>
        <translation>静态簇的最少节点数；-1 表示全部动态（默认 4）</translation>
    </message>
    <message>
        <source>Field</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Finalist</source>
        <translation>入围配置</translation>
    </message>
    <message>
        <source>Finalists</source>
        <translation>入围配置</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Follow the selected node</source>
        <translation>追踪所选节点</translation>
    </message>
    <message>
        <source>For this model</source>
        <translation>针对此模型</translation>
    </message>
    <message>
        <source>For {}, use {}: the default fails on {}.</source>
        <translation>对 {} 请使用 {}：默认配置在 {} 上失败。</translation>
    </message>
    <message>
        <source>For {}, use {}: {} over the default, measured on {}.</source>
        <translation>对 {} 请使用 {}：相对默认配置加速 {}，实测于 {}。</translation>
    </message>
    <message>
        <source>Force dynamic</source>
        <translation>强制为动态</translation>
    </message>
    <message>
        <source>Frees</source>
        <translation>可转静态</translation>
    </message>
    <message>
        <source>From</source>
        <translation>起</translation>
    </message>
    <message>
        <source>Fusion</source>
        <translation>融合</translation>
    </message>
    <message>
        <source>GE does not notice that these clusters form a cycle: {}</source>
        <translation>GE 未察觉这些簇构成了环：{}</translation>
    </message>
    <message>
        <source>GE would fail</source>
        <translation>GE 会失败</translation>
    </message>
    <message>
        <source>GE would fail: _op_max_shape of {} does not match its outputs</source>
        <translation>GE 会失败：{} 的 _op_max_shape 与其输出不符</translation>
    </message>
    <message>
        <source>GE would fail: merging leaves a cycle among the clusters of {}; try another {}</source>
        <translation>GE 会失败：合并后 {0} 的簇之间有环；请尝试其他 {1}</translation>
    </message>
    <message>
        <source>GE would fail: stable_rdfs joins constants that hold ref variables</source>
        <translation>GE 会失败：stable_rdfs 合并了持有引用变量的常量</translation>
    </message>
    <message>
        <source>GE&apos;s MemoryPriority policy, which changes the node order</source>
        <translation>GE 的 MemoryPriority 策略，会改变节点顺序</translation>
    </message>
    <message>
        <source>GE&apos;s dump lacks it</source>
        <translation>GE 的转储中没有它</translation>
    </message>
    <message>
        <source>GE&apos;s own cut</source>
        <translation>GE 自身的切分</translation>
    </message>
    <message>
        <source>GE&apos;s own cut has it so; the dump does not say why</source>
        <translation>GE 自身的切分如此；转储未说明原因</translation>
    </message>
    <message>
        <source>Gears</source>
        <translation>档位</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>Graphviz&apos;s dot gave no layout</source>
        <translation>Graphviz 的 dot 未给出布局</translation>
    </message>
    <message>
        <source>Group by</source>
        <translation>分组方式</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>热力图</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Host time is estimated, at {} µs for each dynamic node and {} µs for each static cluster.</source>
        <translation>Host 耗时为估算值：每个动态节点 {} µs，每个静态簇 {} µs。</translation>
    </message>
    <message>
        <source>Host us, estimated</source>
        <translation>Host us（估算）</translation>
    </message>
    <message>
        <source>How</source>
        <translation>算法</translation>
    </message>
    <message>
        <source>Import a profile</source>
        <translation>导入性能数据</translation>
    </message>
    <message>
        <source>Imported us</source>
        <translation>导入 us</translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation>输入形状</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>检查器</translation>
    </message>
    <message>
        <source>Is dynamic because</source>
        <translation>动态的原因</translation>
    </message>
    <message>
        <source>Its step, us</source>
        <translation>所在区间，us</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>Knob</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Knob across</source>
        <translation>横轴参数</translation>
    </message>
    <message>
        <source>Knob upwards</source>
        <translation>纵轴参数</translation>
    </message>
    <message>
        <source>Knobs: {}</source>
        <translation>参数：{}</translation>
    </message>
    <message>
        <source>Left over because</source>
        <translation>剩余原因</translation>
    </message>
    <message>
        <source>Left-over rows</source>
        <translation>剩余的行</translation>
    </message>
    <message>
        <source>List devices</source>
        <translation>列出设备</translation>
    </message>
    <message>
        <source>Load groups of outputs, each output, or the whole input</source>
        <translation>按输出分组、逐个输出或整个输入加载</translation>
    </message>
    <message>
        <source>Mean cannot add {}-byte values in a {}-byte accumulator</source>
        <translation>Mean 无法用 {1} 字节的累加器累加 {0} 字节的值</translation>
    </message>
    <message>
        <source>Mean takes float16, bfloat16 or float32, not {}</source>
        <translation>Mean 需要 float16、bfloat16 或 float32，而不是 {}</translation>
    </message>
    <message>
        <source>Meaning</source>
        <translation>含义</translation>
    </message>
    <message>
        <source>Measured by Tilescope on {}, for {} on {}</source>
        <translation>由 Tilescope 在 {} 上实测，负载为 {}，芯片为 {}</translation>
    </message>
    <message>
        <source>Measured on</source>
        <translation>实测设备</translation>
    </message>
    <message>
        <source>Measured on {}</source>
        <translation>实测于 {}</translation>
    </message>
    <message>
        <source>Median us</source>
        <translation>中位数 us</translation>
    </message>
    <message>
        <source>Merge static nodes first, as on chips in FFTS+ mode (threshold 6)</source>
        <translation>先合并静态节点，与 FFTS+ 模式的芯片一致（阈值 6）</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>Message</translation>
    </message>
    <message>
        <source>Middle half</source>
        <translation>四分位区间</translation>
    </message>
    <message>
        <source>Minimap</source>
        <translation>缩略图</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>型号</translation>
    </message>
    <message>
        <source>Model, or why it is not available</source>
        <translation>型号或不可用的原因</translation>
    </message>
    <message>
        <source>More options</source>
        <translation>更多选项</translation>
    </message>
    <message>
        <source>Most batches that auto accepts; 0 is no cap, later CANN uses 8</source>
        <translation>auto 可接受的最大批数；0 表示不限，较新的 CANN 为 8</translation>
    </message>
    <message>
        <source>Most cores to use</source>
        <translation>最多使用的核数</translation>
    </message>
    <message>
        <source>Most elements in a small tail</source>
        <translation>小尾轴的最大元素数</translation>
    </message>
    <message>
        <source>Most elements in a small-tail group</source>
        <translation>小尾轴分组的最大元素数</translation>
    </message>
    <message>
        <source>Most outputs in a group</source>
        <translation>一组中的最大输出数</translation>
    </message>
    <message>
        <source>No cost model: {}</source>
        <translation>没有代价模型：{}</translation>
    </message>
    <message>
        <source>No trial failed.</source>
        <translation>没有失败的试验。</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Node order: bfs, dfs (default), rdfs or stable_rdfs</source>
        <translation>节点顺序：bfs、dfs（默认）、rdfs 或 stable_rdfs</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Not tunable</source>
        <translation>不可调优</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>One dynamic graph, which GE does not cut</source>
        <translation>整图为动态，GE 不切分</translation>
    </message>
    <message>
        <source>One static graph, which GE does not cut</source>
        <translation>整图为静态，GE 不切分</translation>
    </message>
    <message>
        <source>Open requests</source>
        <translation>打开请求</translation>
    </message>
    <message>
        <source>Open this stage</source>
        <translation>打开此阶段</translation>
    </message>
    <message>
        <source>Operator types that can tile on the device, separated by commas</source>
        <translation>可在设备侧做 Tiling 的算子类型，以逗号分隔</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Over the default</source>
        <translation>相对默认</translation>
    </message>
    <message>
        <source>Over vendor</source>
        <translation>相对厂商</translation>
    </message>
    <message>
        <source>Padding, by the number of gears</source>
        <translation>不同档位数下的填充比例</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>切分</translation>
    </message>
    <message>
        <source>Pin the default</source>
        <translation>固定默认配置</translation>
    </message>
    <message>
        <source>Pin this cut</source>
        <translation>固定当前切分</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>固定值</translation>
    </message>
    <message>
        <source>Pinned tiling</source>
        <translation>固定的分块</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>Planned for</source>
        <translation>目标芯片</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>端口</translation>
    </message>
    <message>
        <source>Ports</source>
        <translation>端口</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Profiled clusters</source>
        <translation>各簇的性能数据</translation>
    </message>
    <message>
        <source>Profiled operators</source>
        <translation>各算子的性能数据</translation>
    </message>
    <message>
        <source>Profiled workloads</source>
        <translation>各负载的性能数据</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Provenance and method</source>
        <translation>来源与方法</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>Remedies</source>
        <translation>对策</translation>
    </message>
    <message>
        <source>Remedy</source>
        <translation>对策</translation>
    </message>
    <message>
        <source>Remove together</source>
        <translation>需同时消除</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Reset to defaults</source>
        <translation>恢复默认</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Root cause</source>
        <translation>根因</translation>
    </message>
    <message>
        <source>Root causes</source>
        <translation>根因</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Rows held in UB at once</source>
        <translation>同时放入 UB 的行数</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Run on</source>
        <translation>运行设备</translation>
    </message>
    <message>
        <source>Run on the host</source>
        <translation>在 Host 上运行</translation>
    </message>
    <message>
        <source>Run on the host, so that everything is dynamic</source>
        <translation>在 Host 上执行，全部按动态处理</translation>
    </message>
    <message>
        <source>Runs as</source>
        <translation>执行方式</translation>
    </message>
    <message>
        <source>Runs on</source>
        <translation>运行于</translation>
    </message>
    <message>
        <source>SIMT threads per core</source>
        <translation>每个核的 SIMT 线程数</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样本数</translation>
    </message>
    <message>
        <source>Save the work as a session, and `tilescope replay` repeats it.</source>
        <translation>将工作保存为会话后，可用 `tilescope replay` 重放。</translation>
    </message>
    <message>
        <source>Scratch for spreading values; more means fewer passes</source>
        <translation>用于展开数值的临时空间；越大，遍数越少</translation>
    </message>
    <message>
        <source>Screened {} of {} distinct Plans, {} of them stored earlier; dropped {} illegal and {} duplicate configs</source>
        <translation>已初筛 {1} 个不同方案中的 {0} 个，其中 {2} 个来自已有记录；剔除了 {3} 个非法配置和 {4} 个重复配置</translation>
    </message>
    <message>
        <source>Screening, measured on {}</source>
        <translation>初筛，实测于 {}</translation>
    </message>
    <message>
        <source>Search plots</source>
        <translation>搜索图表</translation>
    </message>
    <message>
        <source>Self-test</source>
        <translation>自检</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Slower by</source>
        <translation>慢了</translation>
    </message>
    <message>
        <source>Sort</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>加速比</translation>
    </message>
    <message>
        <source>Split cannot copy {} values</source>
        <translation>Split 无法拷贝 {} 类型的值</translation>
    </message>
    <message>
        <source>Split needs at least one output</source>
        <translation>Split 至少需要一个输出</translation>
    </message>
    <message>
        <source>Stage</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Stages</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Static clusters</source>
        <translation>静态簇</translation>
    </message>
    <message>
        <source>Static share</source>
        <translation>静态占比</translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>Sweep chart</source>
        <translation>扫描图表</translation>
    </message>
    <message>
        <source>Tensor</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>The clusters, computed</source>
        <translation>各个簇（计算值）</translation>
    </message>
    <message>
        <source>The cut is an estimate: GE fuses and inserts nodes before it cuts. Only a Before_DSP dump, with nothing but its options changed, gives the exact one.</source>
        <translation>此切分为估算值：GE 在切分前会融合并插入节点。只有 Before_DSP 转储（且仅改动选项）才能得到精确结果。</translation>
    </message>
    <message>
        <source>The devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>The dynamic nodes that each cause affects, computed</source>
        <translation>每个原因影响的动态节点（计算值）</translation>
    </message>
    <message>
        <source>The finalists&apos; samples, measured on {}</source>
        <translation>入围配置的样本，实测于 {}</translation>
    </message>
    <message>
        <source>The graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>The input in tiles</source>
        <translation>输入的分块</translation>
    </message>
    <message>
        <source>The nodes that differ, computed</source>
        <translation>有差异的节点（计算值）</translation>
    </message>
    <message>
        <source>The nodes that turn static without a set of causes, computed by cutting again</source>
        <translation>消除一组原因后转为静态的节点（重新切分的计算值）</translation>
    </message>
    <message>
        <source>The output in tiles</source>
        <translation>输出的分块</translation>
    </message>
    <message>
        <source>The schedule that auto picks</source>
        <translation>auto 选择的调度方式</translation>
    </message>
    <message>
        <source>The size is {}, from {} to {}</source>
        <translation>大小为 {}，范围从 {} 到 {}</translation>
    </message>
    <message>
        <source>The tile fits in the {} B of UB under every binding</source>
        <translation>在任何绑定下，分块都能放入 {} B 的 UB</translation>
    </message>
    <message>
        <source>The tile fits under no binding; lower tile_rank</source>
        <translation>在任何绑定下都放不下该分块；请降低 tile_rank</translation>
    </message>
    <message>
        <source>The two were not measured in turn. A device drifts between runs by more than an interval shows, so repeat a small change before you believe it.</source>
        <translation>两者不是交替测量的。设备在两次运行之间的漂移大于区间所示，因此较小的变化请重测后再下结论。</translation>
    </message>
    <message>
        <source>The type of the sums</source>
        <translation>累加所用的类型</translation>
    </message>
    <message>
        <source>The whole tile fits in the {} B of UB up to {}</source>
        <translation>整个分块可放入 {} B 的 UB，最大到 {}</translation>
    </message>
    <message>
        <source>The whole tile fits in the {} B of UB up to {}, with the others at 1</source>
        <translation>其余维度为 1 时，整个分块可放入 {} B 的 UB，最大到 {}</translation>
    </message>
    <message>
        <source>These are times of single kernels. GE runs its own, so they are no speed-up of the model.</source>
        <translation>这些是单个核函数的耗时。GE 运行的是它自己的核函数，因此这不是模型的加速比。</translation>
    </message>
    <message>
        <source>Threads in a block</source>
        <translation>每个块的线程数</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>Threshold slider</source>
        <translation>阈值滑块</translation>
    </message>
    <message>
        <source>Thresholds</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>Tilescope</source>
        <translation>Tilescope</translation>
    </message>
    <message>
        <source>Tilescope does not know {}; give its platform file as {} FILE.ini</source>
        <translation>Tilescope 不认识 {0}；请用 {1} FILE.ini 指定其平台文件</translation>
    </message>
    <message>
        <source>Tilescope has no kernel for {}</source>
        <translation>Tilescope 没有 {} 的核函数</translation>
    </message>
    <message>
        <source>Time, UTC</source>
        <translation>时间（UTC）</translation>
    </message>
    <message>
        <source>To paste</source>
        <translation>可粘贴的内容</translation>
    </message>
    <message>
        <source>To replay this work:</source>
        <translation>重放此工作：</translation>
    </message>
    <message>
        <source>Toolchain</source>
        <translation>工具链</translation>
    </message>
    <message>
        <source>Training mode, whose default order is bfs</source>
        <translation>训练模式，默认顺序为 bfs</translation>
    </message>
    <message>
        <source>Trial budget</source>
        <translation>试验次数上限</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Try with</source>
        <translation>尝试选项</translation>
    </message>
    <message>
        <source>Tunings</source>
        <translation>调优记录</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Typed workload</source>
        <translation>输入的负载</translation>
    </message>
    <message>
        <source>UB has no 64-bit atomics</source>
        <translation>UB 不支持 64 位原子操作</translation>
    </message>
    <message>
        <source>UB holds {} of the {} bins</source>
        <translation>UB 只能容纳 {1} 个桶中的 {0} 个</translation>
    </message>
    <message>
        <source>UB set aside as the data cache</source>
        <translation>预留作数据缓存的 UB</translation>
    </message>
    <message>
        <source>UB use</source>
        <translation>UB 用量</translation>
    </message>
    <message>
        <source>Untuned size</source>
        <translation>未调优的大小</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>建议使用</translation>
    </message>
    <message>
        <source>Use this device</source>
        <translation>使用此设备</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Vendor us</source>
        <translation>厂商 us</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Waiting us</source>
        <translation>等待 us</translation>
    </message>
    <message>
        <source>Waste chart</source>
        <translation>填充图表</translation>
    </message>
    <message>
        <source>Where a core adds up its values</source>
        <translation>每个核在何处累加</translation>
    </message>
    <message>
        <source>Where a size does not allow a value, as a tile with more rows than its core has</source>
        <translation>若某个大小不允许某个取值，例如分块的行数多于该核的行数</translation>
    </message>
    <message>
        <source>Widest group</source>
        <translation>最宽分组的大小</translation>
    </message>
    <message>
        <source>With {} gears, {} of the elements are padding ({}); {} requests are not covered</source>
        <translation>使用 {} 个档位时，{} 的元素为填充（{}）；有 {} 个请求未被覆盖</translation>
    </message>
    <message>
        <source>Within</source>
        <translation>达标</translation>
    </message>
    <message>
        <source>Work per core</source>
        <translation>各核工作量</translation>
    </message>
    <message>
        <source>Workload</source>
        <translation>负载</translation>
    </message>
    <message>
        <source>Workloads</source>
        <translation>负载</translation>
    </message>
    <message>
        <source>Workloads that were run in either: {}.</source>
        <translation>任一方运行过的负载：{}。</translation>
    </message>
    <message>
        <source>[tiler] prints this; remove one of them</source>
        <translation>[tiler] 会输出此项；请删除其中之一</translation>
    </message>
    <message>
        <source>`{}` gave no Plan: {}</source>
        <translation>`{}` 未给出方案：{}</translation>
    </message>
    <message>
        <source>a SoC needs cores and UB</source>
        <translation>芯片需要核数和 UB</translation>
    </message>
    <message>
        <source>a compressed attribute refers to entry {} of {}</source>
        <translation>压缩属性引用了第 {} 项，但总共只有 {} 项</translation>
    </message>
    <message>
        <source>a control-flow group ties it to {}</source>
        <translation>控制流分组将它与 {} 绑定</translation>
    </message>
    <message>
        <source>a fit needs {} different kernels or sizes, but there are {}</source>
        <translation>拟合需要 {} 种不同的核函数或大小，但只有 {} 种</translation>
    </message>
    <message>
        <source>a kernel&apos;s name has only letters, digits and _, unlike &apos;{}&apos;</source>
        <translation>核函数名只能包含字母、数字和 _，“{}”不符合</translation>
    </message>
    <message>
        <source>a launch has 0 to {} blocks of 1 or more threads, not {} of {}</source>
        <translation>一次启动应有 0 到 {} 个块、每块至少 1 个线程，而不是 {} 个块、每块 {} 个线程</translation>
    </message>
    <message>
        <source>a member is a float32, or an integer with a whole value</source>
        <translation>成员只能是 float32，或取整数值的整数类型</translation>
    </message>
    <message>
        <source>a multiple of {} {}</source>
        <translation>{} 的倍数，{}</translation>
    </message>
    <message>
        <source>a name has only letters, digits and _</source>
        <translation>名称只能包含字母、数字和 _</translation>
    </message>
    <message>
        <source>a name or a whole number</source>
        <translation>名称或整数</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>a quote is not closed in: {}</source>
        <translation>引号未闭合：{}</translation>
    </message>
    <message>
        <source>a range needs 2 points or more, and a distance of 0 or more</source>
        <translation>范围至少需要 2 个点，且容差不能为负</translation>
    </message>
    <message>
        <source>a ref variable ties it to {}</source>
        <translation>引用变量将它与 {} 绑定</translation>
    </message>
    <message>
        <source>a row of {} elements has no mean</source>
        <translation>{} 个元素的行没有均值</translation>
    </message>
    <message>
        <source>a row of {} elements overflows CANN&apos;s 32-bit sizes</source>
        <translation>{} 个元素的行超出了 CANN 的 32 位大小</translation>
    </message>
    <message>
        <source>a shape of rank {} has no axis {}</source>
        <translation>{} 维的形状没有第 {} 轴</translation>
    </message>
    <message>
        <source>a size of {} cannot be broadcast with {}</source>
        <translation>大小 {} 无法与 {} 广播</translation>
    </message>
    <message>
        <source>a step clears tensor {}, which does not exist</source>
        <translation>某个步骤要清零张量 {}，但它不存在</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>a whole number, or an expression in quotes</source>
        <translation>整数，或带引号的表达式</translation>
    </message>
    <message>
        <source>added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>align({} * {} B, 32) / {} B</source>
        <translation>align({} * {} B, 32) / {} B</translation>
    </message>
    <message>
        <source>align({} repeats, 32) + {} B for the cast</source>
        <translation>align({} 次重复, 32) + 类型转换所需的 {} B</translation>
    </message>
    <message>
        <source>an expression may nest {} deep at most</source>
        <translation>表达式最多嵌套 {} 层</translation>
    </message>
    <message>
        <source>an input or initializer has no name</source>
        <translation>某个输入或初始化器没有名称</translation>
    </message>
    <message>
        <source>an operator</source>
        <translation>运算符</translation>
    </message>
    <message>
        <source>an output of the graph {} has no name</source>
        <translation>图 {} 的某个输出没有名称</translation>
    </message>
    <message>
        <source>an output or a stage was merged, so GE may fail</source>
        <translation>某个输出或阶段被合并，GE 可能失败</translation>
    </message>
    <message>
        <source>an output would have a size of {}</source>
        <translation>某个输出的大小将为 {}</translation>
    </message>
    <message>
        <source>any sort</source>
        <translation>任意排序</translation>
    </message>
    <message>
        <source>at least {}</source>
        <translation>至少为 {}</translation>
    </message>
    <message>
        <source>axis {}</source>
        <translation>第 {} 轴</translation>
    </message>
    <message>
        <source>base_bytes alone: {} B</source>
        <translation>仅 base_bytes：{} B</translation>
    </message>
    <message>
        <source>best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>best so far</source>
        <translation>目前最佳</translation>
    </message>
    <message>
        <source>bins</source>
        <translation>个桶</translation>
    </message>
    <message>
        <source>bins, S</source>
        <translation>桶数 S</translation>
    </message>
    <message>
        <source>broadcast needs {}</source>
        <translation>broadcast 需要 {0}</translation>
    </message>
    <message>
        <source>buffers * (input + output) + scratch</source>
        <translation>缓冲数 * (输入 + 输出) + 临时空间</translation>
    </message>
    <message>
        <source>by a heuristic</source>
        <translation>启发式结果</translation>
    </message>
    <message>
        <source>bytes besides weights</source>
        <translation>字节（不含权重）</translation>
    </message>
    <message>
        <source>bytes in</source>
        <translation>搬入字节</translation>
    </message>
    <message>
        <source>bytes in a file</source>
        <translation>字节（单个文件）</translation>
    </message>
    <message>
        <source>bytes out</source>
        <translation>搬出字节</translation>
    </message>
    <message>
        <source>cannot reach the worker: {}</source>
        <translation>无法连接工作进程：{}</translation>
    </message>
    <message>
        <source>cannot read the expression &apos;{}&apos; from &apos;{}&apos; on</source>
        <translation>无法解析表达式“{}”，出错位置：“{}”</translation>
    </message>
    <message>
        <source>cannot start {}: {}</source>
        <translation>无法启动 {}：{}</translation>
    </message>
    <message>
        <source>ceil({} / {} cores)</source>
        <translation>ceil({} / {} 个核)</translation>
    </message>
    <message>
        <source>ceil({} / {} per repeat)</source>
        <translation>ceil({} / 每次重复 {} 个)</translation>
    </message>
    <message>
        <source>ceil({} / {})</source>
        <translation>ceil({} / {})</translation>
    </message>
    <message>
        <source>ceil({} rows / {} cores)</source>
        <translation>ceil({} 行 / {} 个核)</translation>
    </message>
    <message>
        <source>ceil({} rows / {} per core)</source>
        <translation>ceil({} 行 / 每核 {} 行)</translation>
    </message>
    <message>
        <source>ceil({} rows / {} per tile)</source>
        <translation>ceil({} 行 / 每块 {} 行)</translation>
    </message>
    <message>
        <source>cluster {}</source>
        <translation>簇 {}</translation>
    </message>
    <message>
        <source>cluster {} ({}, size {})</source>
        <translation>簇 {}（{}，大小 {}）</translation>
    </message>
    <message>
        <source>compile log</source>
        <translation>编译日志</translation>
    </message>
    <message>
        <source>copies in</source>
        <translation>搬入次数</translation>
    </message>
    <message>
        <source>copies of {} B are small; an NPU is fastest from {} B up</source>
        <translation>{} B 的拷贝偏小；NPU 在 {} B 及以上时最快</translation>
    </message>
    <message>
        <source>copies out</source>
        <translation>搬出次数</translation>
    </message>
    <message>
        <source>core</source>
        <translation>核</translation>
    </message>
    <message>
        <source>core {}</source>
        <translation>核 {}</translation>
    </message>
    <message>
        <source>core {}: {} {}</source>
        <translation>核 {}：{} {}</translation>
    </message>
    <message>
        <source>current</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>cyclic</source>
        <translation>有环</translation>
    </message>
    <message>
        <source>data cache</source>
        <translation>数据缓存</translation>
    </message>
    <message>
        <source>default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>deterministic mode allows only schedule=deterministic</source>
        <translation>确定性模式只允许 schedule=deterministic</translation>
    </message>
    <message>
        <source>deterministic mode is on</source>
        <translation>已开启确定性模式</translation>
    </message>
    <message>
        <source>dynamic</source>
        <translation>动态</translation>
    </message>
    <message>
        <source>dynamic through its neighbours</source>
        <translation>因相邻节点而为动态</translation>
    </message>
    <message>
        <source>each output&apos;s extent along the axis</source>
        <translation>每个输出在该轴上的长度</translation>
    </message>
    <message>
        <source>element {} is not a value of {}</source>
        <translation>第 {} 个元素不是 {} 的有效值</translation>
    </message>
    <message>
        <source>estimated</source>
        <translation>估算</translation>
    </message>
    <message>
        <source>every count is 0</source>
        <translation>所有计数都为 0</translation>
    </message>
    <message>
        <source>every request is above the caps</source>
        <translation>所有请求都超过上限</translation>
    </message>
    <message>
        <source>exact</source>
        <translation>精确</translation>
    </message>
    <message>
        <source>fails</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>fix {} with --input_shape, or give it gears</source>
        <translation>用 --input_shape 固定 {}，或为其设置档位</translation>
    </message>
    <message>
        <source>fixed: all cores start together</source>
        <translation>固定：所有核同时启动</translation>
    </message>
    <message>
        <source>float16 sums overflow past 65504, and 1/{} is rounded to float16</source>
        <translation>float16 求和超过 65504 会溢出，且 1/{} 会舍入为 float16</translation>
    </message>
    <message>
        <source>free {} B</source>
        <translation>空闲 {} B</translation>
    </message>
    <message>
        <source>from the tiler&apos;s command</source>
        <translation>来自分块命令</translation>
    </message>
    <message>
        <source>from {} to {}</source>
        <translation>从 {} 到 {}</translation>
    </message>
    <message>
        <source>give either values, or min, max and step</source>
        <translation>请给出 values，或者 min、max 和 step，二者取其一</translation>
    </message>
    <message>
        <source>groups</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>host_exec, or a threshold of -1, makes everything dynamic</source>
        <translation>host_exec 或阈值 -1 使全部节点为动态</translation>
    </message>
    <message>
        <source>in {}</source>
        <translation>输入 {}</translation>
    </message>
    <message>
        <source>input, output or constant</source>
        <translation>输入、输出或常量</translation>
    </message>
    <message>
        <source>it cannot refresh its addresses</source>
        <translation>它不支持地址刷新</translation>
    </message>
    <message>
        <source>it describes port {}, which it cannot have</source>
        <translation>它描述了不可能存在的端口 {}</translation>
    </message>
    <message>
        <source>it divides by 0</source>
        <translation>发生了除以 0</translation>
    </message>
    <message>
        <source>it does not hold GE&apos;s own cut; give the After_DSP dump</source>
        <translation>其中没有 GE 自身的切分；请提供 After_DSP 转储</translation>
    </message>
    <message>
        <source>it has a tensor of unknown shape</source>
        <translation>它有形状未知的张量</translation>
    </message>
    <message>
        <source>it has {} elements, but {} has {}</source>
        <translation>它有 {} 个元素，但 {} 有 {} 个</translation>
    </message>
    <message>
        <source>it holds {}, not plain numbers</source>
        <translation>其内容是 {}，不是普通数值</translation>
    </message>
    <message>
        <source>it is a constant that feeds {}</source>
        <translation>它是供给 {} 的常量</translation>
    </message>
    <message>
        <source>it is forced to be</source>
        <translation>它被强制为动态</translation>
    </message>
    <message>
        <source>it lies on a path between the dynamic clusters of {} and {}</source>
        <translation>它位于 {} 与 {} 所在动态簇之间的路径上</translation>
    </message>
    <message>
        <source>it overflows 64 bits</source>
        <translation>超出了 64 位范围</translation>
    </message>
    <message>
        <source>it runs on the host CPU</source>
        <translation>它在 Host CPU 上运行</translation>
    </message>
    <message>
        <source>it shares a stack with {}</source>
        <translation>它与 {} 共用一个栈</translation>
    </message>
    <message>
        <source>items</source>
        <translation>项</translation>
    </message>
    <message>
        <source>its graph is smaller than host_scheduling_max_threshold</source>
        <translation>它所在的图小于 host_scheduling_max_threshold</translation>
    </message>
    <message>
        <source>its graph runs as dynamic because of {}</source>
        <translation>它所在的图因 {} 而按动态执行</translation>
    </message>
    <message>
        <source>its shape is not fixed; bind {} first</source>
        <translation>其形状未固定；请先绑定 {}</translation>
    </message>
    <message>
        <source>its shape is unknown, and only a graph with no dynamic node may skip tiling</source>
        <translation>其形状未知，而只有不含动态节点的图才能跳过 Tiling</translation>
    </message>
    <message>
        <source>its sizes are free, so it cannot be run</source>
        <translation>其大小未固定，无法运行</translation>
    </message>
    <message>
        <source>its static cluster, of size {}, is under the threshold in a graph that {} makes dynamic</source>
        <translation>它所在的静态簇大小为 {}，低于阈值，且所在的图因 {} 而为动态</translation>
    </message>
    <message>
        <source>its subgraph holds {}</source>
        <translation>它的子图包含 {}</translation>
    </message>
    <message>
        <source>its tiling needs the value of an input that is not constant</source>
        <translation>它的 Tiling 需要某个非常量输入的值</translation>
    </message>
    <message>
        <source>knobs must be an object of names and values</source>
        <translation>knobs 必须是由名称和值构成的对象</translation>
    </message>
    <message>
        <source>levels of nesting</source>
        <translation>层嵌套</translation>
    </message>
    <message>
        <source>line {}: {}</source>
        <translation>第 {} 行：{}</translation>
    </message>
    <message>
        <source>max({} B, align({} B that CANN&apos;s kernel writes, 32))</source>
        <translation>max({} B, align(CANN 核函数写入的 {} B, 32))</translation>
    </message>
    <message>
        <source>max({}, {}, {}), the cores that count, clear and own bins</source>
        <translation>max({}, {}, {})，即负责计数、清零和持有桶的核数</translation>
    </message>
    <message>
        <source>median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>median, µs</source>
        <translation>中位数，µs</translation>
    </message>
    <message>
        <source>model {} is another graph</source>
        <translation>模型 {} 是另一张图</translation>
    </message>
    <message>
        <source>name a file for cpp, ascend_c or cuda, as cpp = &quot;kernel.cpp&quot;</source>
        <translation>请为 cpp、ascend_c 或 cuda 指定文件，如 cpp = &quot;kernel.cpp&quot;</translation>
    </message>
    <message>
        <source>name a program, as [&quot;python3&quot;, &quot;tiler.py&quot;]</source>
        <translation>请指定程序，如 [&quot;python3&quot;, &quot;tiler.py&quot;]</translation>
    </message>
    <message>
        <source>neither the file nor the shapes tell the axes of this {}</source>
        <translation>文件和形状都无法确定此 {} 的轴</translation>
    </message>
    <message>
        <source>nested function calls</source>
        <translation>层嵌套的函数调用</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>no SoC is named &apos;{}&apos;; `tilescope socs` lists them, or give a platform .ini file</source>
        <translation>没有名为“{}”的芯片；可用 `tilescope socs` 列出，或指定平台 .ini 文件</translation>
    </message>
    <message>
        <source>no SoC is named &apos;{}&apos;{}</source>
        <translation>没有名为“{}”的芯片{}</translation>
    </message>
    <message>
        <source>no cluster ({})</source>
        <translation>不属于任何簇（{}）</translation>
    </message>
    <message>
        <source>no header of op_summary, kernel_details, op_statistic or api_statistic: there must be columns such as Op Name and Task Duration(us)</source>
        <translation>未找到 op_summary、kernel_details、op_statistic 或 api_statistic 的表头：必须有 Op Name、Task Duration(us) 等列</translation>
    </message>
    <message>
        <source>no node has this name</source>
        <translation>没有此名称的节点</translation>
    </message>
    <message>
        <source>no path joins {} and {}</source>
        <translation>{} 与 {} 之间没有路径</translation>
    </message>
    <message>
        <source>no row</source>
        <translation>无记录</translation>
    </message>
    <message>
        <source>no row holds sizes</source>
        <translation>没有任何一行包含大小</translation>
    </message>
    <message>
        <source>no row names a node of this graph; the profile is of another graph, or of an eager run</source>
        <translation>没有任何一行对应此图的节点；该数据来自另一张图或单算子模式</translation>
    </message>
    <message>
        <source>no workload here has a knob &apos;{}&apos;</source>
        <translation>这里的负载都没有参数“{}”</translation>
    </message>
    <message>
        <source>node {} ({}): {}</source>
        <translation>节点 {}（{}）：{}</translation>
    </message>
    <message>
        <source>not UTF-8 text; if it is UTF-16, save it as UTF-8</source>
        <translation>不是 UTF-8 文本；若为 UTF-16，请另存为 UTF-8</translation>
    </message>
    <message>
        <source>not a graph file, or a truncated .air file</source>
        <translation>不是图文件，或是被截断的 .air 文件</translation>
    </message>
    <message>
        <source>not a graph file: expected ONNX, a GE text dump, .air or .om</source>
        <translation>不是图文件：应为 ONNX、GE 文本转储、.air 或 .om</translation>
    </message>
    <message>
        <source>not compared: other hardware</source>
        <translation>未比较：硬件不同</translation>
    </message>
    <message>
        <source>not covered</source>
        <translation>未覆盖</translation>
    </message>
    <message>
        <source>not dynamic</source>
        <translation>非动态</translation>
    </message>
    <message>
        <source>not run</source>
        <translation>不执行</translation>
    </message>
    <message>
        <source>not timed</source>
        <translation>未计时</translation>
    </message>
    <message>
        <source>not tried</source>
        <translation>未尝试</translation>
    </message>
    <message>
        <source>not used by this schedule</source>
        <translation>此调度方式不使用</translation>
    </message>
    <message>
        <source>one with sizes is</source>
        <translation>需要一个包含大小的列</translation>
    </message>
    <message>
        <source>only GE&apos;s dump has it</source>
        <translation>仅 GE 的转储中有它</translation>
    </message>
    <message>
        <source>only after</source>
        <translation>仅之后</translation>
    </message>
    <message>
        <source>only before</source>
        <translation>仅之前</translation>
    </message>
    <message>
        <source>only these of its inputs give a workload: {}</source>
        <translation>只有这些输入能生成负载：{}</translation>
    </message>
    <message>
        <source>open the device</source>
        <translation>打开设备</translation>
    </message>
    <message>
        <source>opened {}, of {} stages</source>
        <translation>已打开 {}，共 {} 个阶段</translation>
    </message>
    <message>
        <source>operator traits go under &quot;onnx&quot; or &quot;ge&quot;, not &apos;{}&apos;</source>
        <translation>算子特性应写在 &quot;onnx&quot; 或 &quot;ge&quot; 之下，而不是“{}”</translation>
    </message>
    <message>
        <source>other inputs give another {}; add {} {}=FILE</source>
        <translation>输入不同，{0} 也会不同；请添加 {1} {2}=FILE</translation>
    </message>
    <message>
        <source>out {}</source>
        <translation>输出 {}</translation>
    </message>
    <message>
        <source>output {}: {} B of each row</source>
        <translation>输出 {}：每行 {} B</translation>
    </message>
    <message>
        <source>outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>outputs {} to {}: {}</source>
        <translation>输出 {} 到 {}：{}</translation>
    </message>
    <message>
        <source>over the limit of {} dimensions</source>
        <translation>超过了 {} 个维度的上限</translation>
    </message>
    <message>
        <source>over the limit of {} {}</source>
        <translation>超过了上限：{} {}</translation>
    </message>
    <message>
        <source>reading failed</source>
        <translation>读取失败</translation>
    </message>
    <message>
        <source>recommended</source>
        <translation>推荐</translation>
    </message>
    <message>
        <source>remove the mark that forces {}</source>
        <translation>去掉强制 {} 为动态的标记</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>replace {} with an operator that can refresh addresses</source>
        <translation>将 {} 替换为支持地址刷新的算子</translation>
    </message>
    <message>
        <source>replace {} with an operator that the NPU runs</source>
        <translation>将 {} 替换为可在 NPU 上运行的算子</translation>
    </message>
    <message>
        <source>reshaped</source>
        <translation>形状改变</translation>
    </message>
    <message>
        <source>retyped</source>
        <translation>类型改变</translation>
    </message>
    <message>
        <source>right; this device gives no times</source>
        <translation>正确；此设备不提供耗时</translation>
    </message>
    <message>
        <source>rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>rows of {} B are not aligned to 32 B, so each takes {} B of UB</source>
        <translation>{} B 的行未按 32 B 对齐，因此每行占用 {} B 的 UB</translation>
    </message>
    <message>
        <source>run now</source>
        <translation>本次运行</translation>
    </message>
    <message>
        <source>scalar accesses</source>
        <translation>标量访问</translation>
    </message>
    <message>
        <source>schedule {} + 256 * type {} + 65536 * weighted {}</source>
        <translation>调度 {} + 256 * 类型 {} + 65536 * 加权 {}</translation>
    </message>
    <message>
        <source>set by the schedule knob</source>
        <translation>由 schedule 参数设定</translation>
    </message>
    <message>
        <source>size is {} but there are {} bins</source>
        <translation>size 为 {}，但有 {} 个桶</translation>
    </message>
    <message>
        <source>skipped the unknown type {}</source>
        <translation>已跳过未知类型 {}</translation>
    </message>
    <message>
        <source>skipped: {}</source>
        <translation>已跳过：{}</translation>
    </message>
    <message>
        <source>small_tail_group_width: {} elements of any size</source>
        <translation>small_tail_group_width：{} 个任意大小的元素</translation>
    </message>
    <message>
        <source>static</source>
        <translation>静态</translation>
    </message>
    <message>
        <source>store the output shapes of {} in the model; GE may know them</source>
        <translation>在模型中保存 {} 的输出形状；GE 可能已知这些形状</translation>
    </message>
    <message>
        <source>stored earlier</source>
        <translation>已有记录</translation>
    </message>
    <message>
        <source>tensors are defined twice, such as {}; the last counts</source>
        <translation>有张量被定义了两次，如 {}；以最后一次为准</translation>
    </message>
    <message>
        <source>text in quotes</source>
        <translation>带引号的文本</translation>
    </message>
    <message>
        <source>the .om file has no graph partition</source>
        <translation>.om 文件没有图分区</translation>
    </message>
    <message>
        <source>the .om file is encrypted</source>
        <translation>.om 文件已加密</translation>
    </message>
    <message>
        <source>the .om file is truncated</source>
        <translation>.om 文件被截断</translation>
    </message>
    <message>
        <source>the .om partition table is damaged</source>
        <translation>.om 分区表已损坏</translation>
    </message>
    <message>
        <source>the NPU, engine not known</source>
        <translation>NPU，引擎未知</translation>
    </message>
    <message>
        <source>the Plan is for {}, but {} is {}</source>
        <translation>方案针对 {}，但 {} 是 {}</translation>
    </message>
    <message>
        <source>the array is empty</source>
        <translation>数组为空</translation>
    </message>
    <message>
        <source>the array is read {} times, which can time out; later CANN acts as max_batch_loops={}</source>
        <translation>数组要读取 {} 遍，可能超时；较新的 CANN 相当于 max_batch_loops={}</translation>
    </message>
    <message>
        <source>the axes to average over; the last one by default</source>
        <translation>求均值的轴；默认为最后一轴</translation>
    </message>
    <message>
        <source>the axis to split along; 0 by default</source>
        <translation>切分所沿的轴；默认为 0</translation>
    </message>
    <message>
        <source>the binding contradicts {}</source>
        <translation>绑定与 {} 矛盾</translation>
    </message>
    <message>
        <source>the budget must be from 1 to {} gears, not {}</source>
        <translation>档位数必须在 1 到 {} 之间，而不是 {}</translation>
    </message>
    <message>
        <source>the buffer {} is negative</source>
        <translation>缓冲区 {} 的大小为负</translation>
    </message>
    <message>
        <source>the buffers must fit in UB, but they take {} B, and {} has {} B</source>
        <translation>缓冲区必须能放入 UB，但它们占用 {} B，而 {} 只有 {} B</translation>
    </message>
    <message>
        <source>the buffers must fit in UB, but {} = {} B, and {} has {} B</source>
        <translation>缓冲区必须能放入 UB，但 {} = {} B，而 {} 只有 {} B</translation>
    </message>
    <message>
        <source>the columns are {}, but {} needed</source>
        <translation>现有的列是 {}，但所需的是：{}</translation>
    </message>
    <message>
        <source>the count must be one number, without separators</source>
        <translation>计数必须是一个不含分隔符的数</translation>
    </message>
    <message>
        <source>the cut has changed, and is now: {}</source>
        <translation>切分已改变，现在是：{}</translation>
    </message>
    <message>
        <source>the database is damaged</source>
        <translation>数据库已损坏</translation>
    </message>
    <message>
        <source>the dimension {} cannot be both {} and {}</source>
        <translation>维度 {} 不能既是 {} 又是 {}</translation>
    </message>
    <message>
        <source>the dump does not hold its sizes; type the workload in</source>
        <translation>转储中没有它的大小；请手动输入负载</translation>
    </message>
    <message>
        <source>the file ends before its shape of {} is filled</source>
        <translation>文件在填满形状 {} 之前就结束了</translation>
    </message>
    <message>
        <source>the file holds no graph; it may be truncated</source>
        <translation>文件中没有图；可能被截断</translation>
    </message>
    <message>
        <source>the file holds no nodes</source>
        <translation>文件中没有节点</translation>
    </message>
    <message>
        <source>the file is empty</source>
        <translation>文件为空</translation>
    </message>
    <message>
        <source>the file is truncated or damaged</source>
        <translation>文件被截断或已损坏</translation>
    </message>
    <message>
        <source>the file is truncated or damaged at line {}: {}</source>
        <translation>文件在第 {} 行被截断或损坏：{}</translation>
    </message>
    <message>
        <source>the flags in {}</source>
        <translation>见 {0} 中的选项</translation>
    </message>
    <message>
        <source>the graph has a cycle through {}</source>
        <translation>图中有经过 {} 的环</translation>
    </message>
    <message>
        <source>the gzip data is damaged</source>
        <translation>gzip 数据已损坏</translation>
    </message>
    <message>
        <source>the gzip data is truncated</source>
        <translation>gzip 数据被截断</translation>
    </message>
    <message>
        <source>the header has {} columns, but the first row has {}</source>
        <translation>表头有 {} 列，但第一行有 {} 列</translation>
    </message>
    <message>
        <source>the header is damaged</source>
        <translation>文件头已损坏</translation>
    </message>
    <message>
        <source>the input and outputs of this {} differ in rank</source>
        <translation>此 {} 的输入与输出维数不同</translation>
    </message>
    <message>
        <source>the input dimension {} is free</source>
        <translation>输入维度 {} 未固定</translation>
    </message>
    <message>
        <source>the input {} has {} dimensions, not {}</source>
        <translation>输入 {} 有 {} 个维度，而不是 {} 个</translation>
    </message>
    <message>
        <source>the kernel follows {} separate axes at most</source>
        <translation>核函数最多处理 {} 个不连续的轴</translation>
    </message>
    <message>
        <source>the last axis is 1 on both sides, yet CANN pads it to 32 B and adds extra scratch</source>
        <translation>两侧的最后一轴都是 1，但 CANN 仍将其填充到 32 B 并增加临时空间</translation>
    </message>
    <message>
        <source>the least possible</source>
        <translation>已是最小值</translation>
    </message>
    <message>
        <source>the member &apos;{}&apos; needs a plain name, and an integer type or float32</source>
        <translation>成员“{}”需要简单的名称，且类型为整数或 float32</translation>
    </message>
    <message>
        <source>the model contradicts itself at {} nodes, first at {}</source>
        <translation>模型有 {} 个节点自相矛盾，第一个是 {}</translation>
    </message>
    <message>
        <source>the model fixes axis {} of the input {} at {}, not {}</source>
        <translation>模型将输入 {1} 的第 {0} 轴固定为 {2}，而不是 {3}</translation>
    </message>
    <message>
        <source>the model has no free dimension</source>
        <translation>模型没有未固定的维度</translation>
    </message>
    <message>
        <source>the model names no opset; the file may be truncated</source>
        <translation>模型未声明 opset；文件可能被截断</translation>
    </message>
    <message>
        <source>the node of this name is a {}, not a {}</source>
        <translation>此名称的节点是 {}，而不是 {}</translation>
    </message>
    <message>
        <source>the number of bins</source>
        <translation>桶数</translation>
    </message>
    <message>
        <source>the number of bins must be a constant</source>
        <translation>桶数必须是常量</translation>
    </message>
    <message>
        <source>the number of values</source>
        <translation>值的个数</translation>
    </message>
    <message>
        <source>the output shape</source>
        <translation>输出形状</translation>
    </message>
    <message>
        <source>the output size of {} depends on its data</source>
        <translation>{} 的输出大小取决于数据</translation>
    </message>
    <message>
        <source>the range of {} must run from 1 or more to a larger size, as 1~4096</source>
        <translation>{} 的范围必须从不小于 1 的值到更大的值，如 1~4096</translation>
    </message>
    <message>
        <source>the rank is {} at most</source>
        <translation>维数最多为 {}</translation>
    </message>
    <message>
        <source>the rank of {} is unknown; give {}</source>
        <translation>{0} 的维数未知；请给出 {1}</translation>
    </message>
    <message>
        <source>the reduced axes are not last, so CANN would transpose first; our kernels read in place</source>
        <translation>归约轴不在最后，CANN 会先转置；我们的核函数原地读取</translation>
    </message>
    <message>
        <source>the requests have no column for the free dimension {}</source>
        <translation>请求中没有未固定维度 {} 的列</translation>
    </message>
    <message>
        <source>the row ends before its time</source>
        <translation>该行在耗时列之前就结束了</translation>
    </message>
    <message>
        <source>the scratch size overflows 64 bits</source>
        <translation>临时空间大小超出 64 位范围</translation>
    </message>
    <message>
        <source>the session has version {}, but this Tilescope reads up to {}; upgrade it</source>
        <translation>会话版本为 {}，但此 Tilescope 最高支持 {}；请升级</translation>
    </message>
    <message>
        <source>the shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>the shape at {} was not inferred</source>
        <translation>{} 处的形状未能推导</translation>
    </message>
    <message>
        <source>the shape {} cannot be broadcast to {}</source>
        <translation>形状 {} 无法广播到 {}</translation>
    </message>
    <message>
        <source>the shape {} has too many elements</source>
        <translation>形状 {} 的元素过多</translation>
    </message>
    <message>
        <source>the shapes after {} were not inferred, and are cut as dynamic</source>
        <translation>{} 之后的形状未能推导，按动态切分</translation>
    </message>
    <message>
        <source>the sizes add up to {}, but axis {} has {}</source>
        <translation>各部分之和为 {}，但第 {} 轴的长度为 {}</translation>
    </message>
    <message>
        <source>the subgraph {} is missing</source>
        <translation>缺少子图 {}</translation>
    </message>
    <message>
        <source>the tail is uneven: each core&apos;s last tile has {} of {} rows; rows_per_tile={} is even</source>
        <translation>尾块不均：每个核的最后一块只有 {} 行（满块 {} 行）；rows_per_tile={} 可均分</translation>
    </message>
    <message>
        <source>the tail is uneven: the last core has {} {}, and the others {}</source>
        <translation>尾块不均：最后一个核有 {} {}，其余的核各有 {}</translation>
    </message>
    <message>
        <source>the tensor is empty, so nothing is launched</source>
        <translation>张量为空，不会启动任何核函数</translation>
    </message>
    <message>
        <source>the tiling of {} needs a value that is not constant</source>
        <translation>{} 的 Tiling 需要一个非常量的值</translation>
    </message>
    <message>
        <source>the weights are {} but the bins are {}</source>
        <translation>权重是 {}，但桶是 {}</translation>
    </message>
    <message>
        <source>the whole tile, its last axis padded to 32 B</source>
        <translation>整个分块，最后一轴填充到 32 B</translation>
    </message>
    <message>
        <source>the width of output {} overflows 64 bits</source>
        <translation>输出 {} 的宽度超出 64 位范围</translation>
    </message>
    <message>
        <source>the window is larger than the input&apos;s size of {}</source>
        <translation>窗口大于输入的大小 {}</translation>
    </message>
    <message>
        <source>the worker answered for other candidates</source>
        <translation>工作进程返回了其他候选的结果</translation>
    </message>
    <message>
        <source>there are {} cells for {} columns</source>
        <translation>有 {} 个单元格，但有 {} 列</translation>
    </message>
    <message>
        <source>there are {} sizes, but the first row has {}</source>
        <translation>有 {} 个大小，但第一行有 {} 个</translation>
    </message>
    <message>
        <source>there are {} values but {} weights</source>
        <translation>有 {} 个值，但有 {} 个权重</translation>
    </message>
    <message>
        <source>there cannot be {} bins</source>
        <translation>桶数不能为 {}</translation>
    </message>
    <message>
        <source>there is no Before_DSP stage; to try other options exactly, compile with {}</source>
        <translation>没有 Before_DSP 阶段；如需精确尝试其他选项，请用 {} 编译</translation>
    </message>
    <message>
        <source>there is no column &apos;{}&apos;; there are: {}</source>
        <translation>没有列“{}”；现有：{}</translation>
    </message>
    <message>
        <source>there is no free dimension &apos;{}&apos;; the model has: {}</source>
        <translation>没有未固定的维度“{}”；模型中有：{}</translation>
    </message>
    <message>
        <source>there is no function &apos;{}&apos;{}</source>
        <translation>没有函数“{}”{}</translation>
    </message>
    <message>
        <source>there is no input &apos;{}&apos;; the inputs are: {}</source>
        <translation>没有输入“{}”；现有输入：{}</translation>
    </message>
    <message>
        <source>there is no knob &apos;{}&apos;{}</source>
        <translation>没有参数“{}”{}</translation>
    </message>
    <message>
        <source>there is no node &apos;{}&apos;{}</source>
        <translation>没有节点“{}”{}</translation>
    </message>
    <message>
        <source>there is no operator &apos;{}&apos;{}</source>
        <translation>没有算子“{}”{}</translation>
    </message>
    <message>
        <source>there is no operator {}</source>
        <translation>没有算子 {}</translation>
    </message>
    <message>
        <source>there is no partition option &apos;{}&apos;</source>
        <translation>没有切分选项“{}”</translation>
    </message>
    <message>
        <source>there is no root cause &apos;{}&apos;; `explain` lists them</source>
        <translation>没有根因“{}”；可用 `explain` 列出</translation>
    </message>
    <message>
        <source>there is no strategy &apos;{}&apos;; use guided, random or exhaustive</source>
        <translation>没有策略“{}”；请使用 guided、random 或 exhaustive</translation>
    </message>
    <message>
        <source>there is no such key{}</source>
        <translation>没有此键{}</translation>
    </message>
    <message>
        <source>there is no {} in [{}]; as in CANN, letter case counts, and a section starts in column one</source>
        <translation>[{1}] 中没有 {0}；与 CANN 一样，区分大小写，且节名须顶格书写</translation>
    </message>
    <message>
        <source>there must be at least one bin</source>
        <translation>至少需要一个桶</translation>
    </message>
    <message>
        <source>this JSON is neither a Tilescope session nor a graph</source>
        <translation>此 JSON 既不是 Tilescope 会话，也不是图</translation>
    </message>
    <message>
        <source>this Tilescope reads format {}, not {}; upgrade it</source>
        <translation>此 Tilescope 支持格式 {}，而不是 {}；请升级</translation>
    </message>
    <message>
        <source>this dump holds GE&apos;s own cut, which no setting changes; open the Before_DSP stage</source>
        <translation>此转储包含 GE 自身的切分，任何设置都不会改变它；请打开 Before_DSP 阶段</translation>
    </message>
    <message>
        <source>this dump holds GE&apos;s own cut; sweep the Before_DSP stage</source>
        <translation>此转储包含 GE 自身的切分；请扫描 Before_DSP 阶段</translation>
    </message>
    <message>
        <source>this dump holds no shapes; dump again with DUMP_GE_GRAPH=2</source>
        <translation>此转储不含形状；请用 DUMP_GE_GRAPH=2 重新转储</translation>
    </message>
    <message>
        <source>this is UTF-16 text; save it as UTF-8</source>
        <translation>这是 UTF-16 文本；请另存为 UTF-8</translation>
    </message>
    <message>
        <source>this is a table of {}, but the file before it one of {}</source>
        <translation>这是{}表，但前一个文件是{}表</translation>
    </message>
    <message>
        <source>this is an archive, as np.savez and torch.save write; use np.save</source>
        <translation>这是 np.savez 或 torch.save 写出的归档；请使用 np.save</translation>
    </message>
    <message>
        <source>this is another vendor&apos;s .om: an Ascend model starts with IMOD</source>
        <translation>这是其他厂商的 .om：昇腾模型以 IMOD 开头</translation>
    </message>
    <message>
        <source>this is another vendor&apos;s .om: its header is not an Ascend one</source>
        <translation>这是其他厂商的 .om：其文件头不是昇腾的</translation>
    </message>
    <message>
        <source>this is missing; give it {}</source>
        <translation>缺少此项；请给出{}</translation>
    </message>
    <message>
        <source>this is missing; list a tensor, as x = &quot;elements&quot;</source>
        <translation>缺少此项；请列出张量，如 x = &quot;elements&quot;</translation>
    </message>
    <message>
        <source>this is not a NumPy .npy file</source>
        <translation>这不是 NumPy 的 .npy 文件</translation>
    </message>
    <message>
        <source>this must be a table, as [{}]</source>
        <translation>此项必须是表，如 [{}]</translation>
    </message>
    <message>
        <source>this must be {}</source>
        <translation>此项必须是{}</translation>
    </message>
    <message>
        <source>this name is taken; choose another</source>
        <translation>此名称已被占用；请另选一个</translation>
    </message>
    <message>
        <source>this table names no nodes; op_summary and kernel_details do</source>
        <translation>此表不含节点名；op_summary 和 kernel_details 才有</translation>
    </message>
    <message>
        <source>this workload: {} values, {} bins</source>
        <translation>当前负载：{} 个值，{} 个桶</translation>
    </message>
    <message>
        <source>this {} cannot be planned with free sizes</source>
        <translation>此 {} 无法在大小未固定时生成方案</translation>
    </message>
    <message>
        <source>through float16: 2 * align({}, 16) + 2 * align({}, 16) + {} B</source>
        <translation>经由 float16：2 * align({}, 16) + 2 * align({}, 16) + {} B</translation>
    </message>
    <message>
        <source>tie</source>
        <translation>持平</translation>
    </message>
    <message>
        <source>tie ({} to {})</source>
        <translation>持平（{} 到 {}）</translation>
    </message>
    <message>
        <source>tile of {} × {}</source>
        <translation>{} × {} 的分块</translation>
    </message>
    <message>
        <source>topo_sort must be bfs, dfs, rdfs or stable_rdfs, not &apos;{}&apos;</source>
        <translation>topo_sort 必须是 bfs、dfs、rdfs 或 stable_rdfs，而不是“{}”</translation>
    </message>
    <message>
        <source>trial {} is damaged: {}</source>
        <translation>试验 {} 已损坏：{}</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 或 false</translation>
    </message>
    <message>
        <source>turned dynamic</source>
        <translation>转为动态</translation>
    </message>
    <message>
        <source>turned static</source>
        <translation>转为静态</translation>
    </message>
    <message>
        <source>two repeated runs: {} B * {} * {} + {} B</source>
        <translation>两段重复轴：{} B * {} * {} + {} B</translation>
    </message>
    <message>
        <source>type a workload as: mean --shape 4,50 --dtype float16</source>
        <translation>请按此格式输入负载：mean --shape 4,50 --dtype float16</translation>
    </message>
    <message>
        <source>unpacked bytes; gunzip the file first</source>
        <translation>字节（解压后）；请先用 gunzip 解压</translation>
    </message>
    <message>
        <source>use lower case for a knob</source>
        <translation>参数名请使用小写</translation>
    </message>
    <message>
        <source>values</source>
        <translation>个值</translation>
    </message>
    <message>
        <source>values, N</source>
        <translation>值的个数 N</translation>
    </message>
    <message>
        <source>vector calls</source>
        <translation>向量调用</translation>
    </message>
    <message>
        <source>vector elements</source>
        <translation>向量元素</translation>
    </message>
    <message>
        <source>we put it in {}, GE in {}</source>
        <translation>我们将它放在{}，GE 放在{}</translation>
    </message>
    <message>
        <source>with {} repeated runs of axes CANN gives only its default scratch, though two get more</source>
        <translation>有 {} 段重复轴时，CANN 只给默认临时空间，而两段时反而更多</translation>
    </message>
    <message>
        <source>write a dimension as NAME=SIZE, not &apos;{}&apos;</source>
        <translation>维度请写成 NAME=SIZE，而不是“{}”</translation>
    </message>
    <message>
        <source>write a knob as NAME=VALUE, not &apos;{}&apos;</source>
        <translation>参数请写成 NAME=VALUE，而不是“{}”</translation>
    </message>
    <message>
        <source>write a knob as {}</source>
        <translation>参数请写成 {}</translation>
    </message>
    <message>
        <source>write a remote device as ssh://HOST/ascend:0 or slurm://NODE/ascend:0, not &apos;{}&apos;</source>
        <translation>远程设备请写成 ssh://HOST/ascend:0 或 slurm://NODE/ascend:0，而不是“{}”</translation>
    </message>
    <message>
        <source>write a shard as i/n, with i from 0 to n - 1 or from 1 to n, not &apos;{}&apos;</source>
        <translation>分片请写成 i/n，其中 i 从 0 到 n - 1 或从 1 到 n，而不是“{}”</translation>
    </message>
    <message>
        <source>write an input&apos;s shape as NAME:1,3,224,224, not &apos;{}&apos;</source>
        <translation>输入形状请写成 NAME:1,3,224,224，而不是“{}”</translation>
    </message>
    <message>
        <source>write the lowest and the highest value, as [0, 255]</source>
        <translation>请写出最小值和最大值，如 [0, 255]</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>{} (not inferred)</source>
        <translation>{}（未推导）</translation>
    </message>
    <message>
        <source>{} * {} cores per row</source>
        <translation>{} * 每行 {} 个核</translation>
    </message>
    <message>
        <source>{} + {} unsized</source>
        <translation>{} + {} 个大小未知</translation>
    </message>
    <message>
        <source>{} B / {} B per bin</source>
        <translation>{} B / 每桶 {} B</translation>
    </message>
    <message>
        <source>{} B / {} B per element</source>
        <translation>{} B / 每元素 {} B</translation>
    </message>
    <message>
        <source>{} B of UB - {} B of cache</source>
        <translation>UB 的 {} B - 缓存的 {} B</translation>
    </message>
    <message>
        <source>{} B of UB leave no room beside a data cache of {} B</source>
        <translation>UB 只有 {} B，除去 {} B 的数据缓存后没有剩余空间</translation>
    </message>
    <message>
        <source>{} against {}</source>
        <translation>{} 与 {} 的对比</translation>
    </message>
    <message>
        <source>{} and {} more</source>
        <translation>{} 等，另有 {} 个</translation>
    </message>
    <message>
        <source>{} are</source>
        <translation>{}</translation>
    </message>
    <message>
        <source>{} at {} values: {} to {} bins</source>
        <translation>{}，{} 个值时：{} 到 {} 个桶</translation>
    </message>
    <message>
        <source>{} batches &gt; max_batch_loops of {}</source>
        <translation>{} 批 &gt; max_batch_loops 的 {}</translation>
    </message>
    <message>
        <source>{} bins &lt; the {} that UB holds</source>
        <translation>{} 个桶 &lt; UB 可容纳的 {} 个</translation>
    </message>
    <message>
        <source>{} cannot be &apos;{}&apos;; choose from {}</source>
        <translation>{} 不能是“{}”；可选：{}</translation>
    </message>
    <message>
        <source>{} cannot be read as {}</source>
        <translation>{} 无法按 {} 读取</translation>
    </message>
    <message>
        <source>{} cannot be reshaped to {}</source>
        <translation>{} 无法变形为 {}</translation>
    </message>
    <message>
        <source>{} cannot be {}: it must be one of {}; try {}</source>
        <translation>{} 不能是 {}：必须是 {} 之一；请尝试 {}</translation>
    </message>
    <message>
        <source>{} cannot be {}: it must be {}; try {}</source>
        <translation>{} 不能是 {}：要求{}；请尝试 {}</translation>
    </message>
    <message>
        <source>{} cannot refresh its addresses</source>
        <translation>{} 不支持地址刷新</translation>
    </message>
    <message>
        <source>{} did not answer in time</source>
        <translation>{} 未及时响应</translation>
    </message>
    <message>
        <source>{} does not hold: {}</source>
        <translation>{} 不成立：{}</translation>
    </message>
    <message>
        <source>{} does not take {}; {} lists its dtypes</source>
        <translation>{} 不支持 {}；{} 的 dtypes 列出了支持的类型</translation>
    </message>
    <message>
        <source>{} ends up static</source>
        <translation>{} 最终为静态</translation>
    </message>
    <message>
        <source>{} exists already; choose another name</source>
        <translation>{} 已存在；请另选名称</translation>
    </message>
    <message>
        <source>{} exited with status {}</source>
        <translation>{} 以状态 {} 退出</translation>
    </message>
    <message>
        <source>{} gave no time for {}</source>
        <translation>{} 未给出 {} 的耗时</translation>
    </message>
    <message>
        <source>{} has UB blocks of {} bytes, but the tilers assume 32</source>
        <translation>{} 的 UB 块为 {} 字节，但分块算法假定为 32</translation>
    </message>
    <message>
        <source>{} has changed since the session was saved</source>
        <translation>{} 在会话保存后已改变</translation>
    </message>
    <message>
        <source>{} has changed since the workload was made</source>
        <translation>{} 在负载创建后已改变</translation>
    </message>
    <message>
        <source>{} has no input</source>
        <translation>{} 没有输入</translation>
    </message>
    <message>
        <source>{} has no int64 atomics; try schedule=deterministic</source>
        <translation>{} 不支持 int64 原子操作；请尝试 schedule=deterministic</translation>
    </message>
    <message>
        <source>{} has the shape {}, but this workload needs {} elements</source>
        <translation>{} 的形状为 {}，但此负载需要 {} 个元素</translation>
    </message>
    <message>
        <source>{} idle</source>
        <translation>{} 个空闲</translation>
    </message>
    <message>
        <source>{} in [{}] is &apos;{}&apos;, not a number</source>
        <translation>[{1}] 中的 {0} 是“{2}”，不是数字</translation>
    </message>
    <message>
        <source>{} in [{}] is &apos;{}&apos;, not a whole number</source>
        <translation>[{1}] 中的 {0} 是“{2}”，不是整数</translation>
    </message>
    <message>
        <source>{} in [{}] is {}, but must be from {} to {}</source>
        <translation>[{1}] 中的 {0} 是 {2}，但必须在 {3} 到 {4} 之间</translation>
    </message>
    <message>
        <source>{} is &apos;{}&apos;, not a number of 0 or more</source>
        <translation>{} 是“{}”，不是非负数</translation>
    </message>
    <message>
        <source>{} is [{}], which has no element {}</source>
        <translation>{} 是 [{}]，没有第 {} 个元素</translation>
    </message>
    <message>
        <source>{} is dynamic from where it first appears, at {}</source>
        <translation>{} 从首次出现的 {} 起就是动态的</translation>
    </message>
    <message>
        <source>{} is empty</source>
        <translation>{} 为空</translation>
    </message>
    <message>
        <source>{} is forced to be dynamic</source>
        <translation>{} 被强制为动态</translation>
    </message>
    <message>
        <source>{} is missing at its end</source>
        <translation>末尾缺少{}</translation>
    </message>
    <message>
        <source>{} is missing before &apos;{}&apos;</source>
        <translation>“{1}”之前缺少{0}</translation>
    </message>
    <message>
        <source>{} is named twice</source>
        <translation>{} 被指定了两次</translation>
    </message>
    <message>
        <source>{} is only compared with the default config&apos;s, so a fault that they share is missed</source>
        <translation>{} 仅与默认配置的结果比较，因此发现不了二者共有的错误</translation>
    </message>
    <message>
        <source>{} is {}, which {} cannot hold</source>
        <translation>{} 为 {}，超出了 {} 的范围</translation>
    </message>
    <message>
        <source>{} items are left to no block</source>
        <translation>有 {} 项未分配给任何块</translation>
    </message>
    <message>
        <source>{} more</source>
        <translation>另有 {} 个</translation>
    </message>
    <message>
        <source>{} more cores like the first</source>
        <translation>另有 {} 个核与第一个相同</translation>
    </message>
    <message>
        <source>{} more rows are in the CSV and JSON reports.</source>
        <translation>另有 {} 行，见 CSV 和 JSON 报告。</translation>
    </message>
    <message>
        <source>{} more tiles</source>
        <translation>另有 {} 个分块</translation>
    </message>
    <message>
        <source>{} moved</source>
        <translation>{} 个已变化</translation>
    </message>
    <message>
        <source>{} must be a whole number from {} up, not &apos;{}&apos;</source>
        <translation>{} 必须是不小于 {} 的整数，而不是“{}”</translation>
    </message>
    <message>
        <source>{} must be a whole number, not &apos;{}&apos;</source>
        <translation>{} 必须是整数，而不是“{}”</translation>
    </message>
    <message>
        <source>{} must be the one name among the sizes of {}</source>
        <translation>{} 必须是 {} 的各个大小中唯一的名称</translation>
    </message>
    <message>
        <source>{} must be true or false, not &apos;{}&apos;</source>
        <translation>{} 必须是 true 或 false，而不是“{}”</translation>
    </message>
    <message>
        <source>{} needs {}</source>
        <translation>{0} 需要 {1}</translation>
    </message>
    <message>
        <source>{} needs {}: {}</source>
        <translation>{0} 需要 {1}：{2}</translation>
    </message>
    <message>
        <source>{} needs fixed sizes</source>
        <translation>{} 需要固定的大小</translation>
    </message>
    <message>
        <source>{} nodes turned static, and {} turned dynamic.</source>
        <translation>{} 个节点转为静态，{} 个转为动态。</translation>
    </message>
    <message>
        <source>{} now gives {}</source>
        <translation>{} 现在给出 {}</translation>
    </message>
    <message>
        <source>{} of {} cores are idle</source>
        <translation>{1} 个核中有 {0} 个空闲</translation>
    </message>
    <message>
        <source>{} of {} cores are idle: {} {} make {} shares of {}</source>
        <translation>{1} 个核中有 {0} 个空闲：{2} {3}分成 {4} 份，每份 {5}</translation>
    </message>
    <message>
        <source>{} or more</source>
        <translation>{} 或更大</translation>
    </message>
    <message>
        <source>{} others</source>
        <translation>其他 {} 项</translation>
    </message>
    <message>
        <source>{} outputs, by the rules of CANN&apos;s Concat; its Split forms no groups</source>
        <translation>{} 个输出，按 CANN 的 Concat 规则分组；CANN 的 Split 不分组</translation>
    </message>
    <message>
        <source>{} outputs, with mode={}</source>
        <translation>{} 个输出，mode={}</translation>
    </message>
    <message>
        <source>{} reads &lt;= {} bins / {}</source>
        <translation>{} 次读取 &lt;= {} 个桶 / {}</translation>
    </message>
    <message>
        <source>{} reads &gt; {} bins / {}</source>
        <translation>{} 次读取 &gt; {} 个桶 / {}</translation>
    </message>
    <message>
        <source>{} reads the tensor {}, which nothing produces</source>
        <translation>{} 读取张量 {}，但没有节点产生它</translation>
    </message>
    <message>
        <source>{} reads {}, which does not exist</source>
        <translation>{} 读取不存在的 {}</translation>
    </message>
    <message>
        <source>{} rows from {}, {} columns from {}</source>
        <translation>从第 {1} 行起的 {0} 行，从第 {3} 列起的 {2} 列</translation>
    </message>
    <message>
        <source>{} rows; repeats are left out</source>
        <translation>{} 行；重复部分已省略</translation>
    </message>
    <message>
        <source>{} runs on the host CPU</source>
        <translation>{} 在 Host CPU 上运行</translation>
    </message>
    <message>
        <source>{} shapes follow from a float division of free sizes, which is taken as exact; bind the dimensions to be sure of them</source>
        <translation>有 {} 个形状来自未固定大小的浮点除法，这里按精确值处理；绑定维度后才能确定</translation>
    </message>
    <message>
        <source>{} static</source>
        <translation>{} 为静态</translation>
    </message>
    <message>
        <source>{} subgraphs have a node of this name</source>
        <translation>有 {} 个子图含此名称的节点</translation>
    </message>
    <message>
        <source>{} takes no {}</source>
        <translation>{0} 不接受 {1}</translation>
    </message>
    <message>
        <source>{} to {}</source>
        <translation>{} 到 {}</translation>
    </message>
    <message>
        <source>{} to {}, by {}</source>
        <translation>{} 到 {}，步长 {}</translation>
    </message>
    <message>
        <source>{} turns dynamic at {}</source>
        <translation>{} 在 {} 阶段转为动态</translation>
    </message>
    <message>
        <source>{} was killed: {}</source>
        <translation>{} 被终止：{}</translation>
    </message>
    <message>
        <source>{} was {}, but is now {}</source>
        <translation>{} 原为 {}，现为 {}</translation>
    </message>
    <message>
        <source>{} {} has a negative size</source>
        <translation>{} {} 含有负的大小</translation>
    </message>
    <message>
        <source>{} {} has too many elements</source>
        <translation>{} {} 的元素过多</translation>
    </message>
    <message>
        <source>{}, cold cache</source>
        <translation>{}，冷缓存</translation>
    </message>
    <message>
        <source>{}, folded into a constant</source>
        <translation>{}，已折叠为常量</translation>
    </message>
    <message>
        <source>{}, forced</source>
        <translation>{}，强制</translation>
    </message>
    <message>
        <source>{}, not timed</source>
        <translation>{}，未计时</translation>
    </message>
    <message>
        <source>{}, warm cache</source>
        <translation>{}，热缓存</translation>
    </message>
    <message>
        <source>{}, {}, in cluster {}</source>
        <translation>{}，{}，位于簇 {}</translation>
    </message>
    <message>
        <source>{}. Default: {}, {}&apos;s. Range: {}.</source>
        <translation>{}。默认值：{}，来自 {}。范围：{}。</translation>
    </message>
    <message>
        <source>{}. S is static and D is dynamic, with the cluster&apos;s number. Constants and shape arithmetic are not drawn.</source>
        <translation>{}。S 表示静态，D 表示动态，数字为簇的编号。未画出常量和形状运算。</translation>
    </message>
    <message>
        <source>{}: &apos;{}&apos; is not known here{}</source>
        <translation>{}：此处无法识别“{}”{}</translation>
    </message>
    <message>
        <source>{}: &apos;{}&apos; is {}, but must be at least {}</source>
        <translation>{}：“{}”为 {}，但至少应为 {}</translation>
    </message>
    <message>
        <source>{}: a trial has lost its workload or its device</source>
        <translation>{}：某次试验丢失了负载或设备信息</translation>
    </message>
    <message>
        <source>{}: an expression may be {} bytes long at most</source>
        <translation>{}：表达式最长 {} 字节</translation>
    </message>
    <message>
        <source>{}: cannot write: {}</source>
        <translation>{}：无法写入：{}</translation>
    </message>
    <message>
        <source>{}: headers nest deeper than the limit of {}</source>
        <translation>{}：头文件嵌套超过了 {} 层的上限</translation>
    </message>
    <message>
        <source>{}: in &apos;{}&apos;, {}</source>
        <translation>{}：在“{}”中，{}</translation>
    </message>
    <message>
        <source>{}: larger than the limit of {} MiB</source>
        <translation>{}：超过了 {} MiB 的上限</translation>
    </message>
    <message>
        <source>{}: no readable stage has a node &apos;{}&apos;</source>
        <translation>{}：所有可读的阶段都没有节点“{}”</translation>
    </message>
    <message>
        <source>{}: not UTF-8 text; if it is UTF-16, save it as UTF-8</source>
        <translation>{}：不是 UTF-8 文本；若为 UTF-16，请另存为 UTF-8</translation>
    </message>
    <message>
        <source>{}: saving here would overwrite the graph</source>
        <translation>{}：保存到此处会覆盖图文件</translation>
    </message>
    <message>
        <source>{}: the axes before the split one</source>
        <translation>{}：切分轴之前的各轴</translation>
    </message>
    <message>
        <source>{}: the first shape cannot be broadcast to the second</source>
        <translation>{}：第一个形状无法广播到第二个</translation>
    </message>
    <message>
        <source>{}: the kept axes</source>
        <translation>{}：保留的轴</translation>
    </message>
    <message>
        <source>{}: the name must end in {}</source>
        <translation>{}：文件名必须以 {} 结尾</translation>
    </message>
    <message>
        <source>{}: the reduced axes</source>
        <translation>{}：归约的轴</translation>
    </message>
    <message>
        <source>{}: the saved time is from {} ({}), so it is not compared</source>
        <translation>{}：已保存的耗时来自 {}（{}），因此不作比较</translation>
    </message>
    <message>
        <source>{}: the tile&apos;s first axis and those before it</source>
        <translation>{}：分块的第一轴及其之前的各轴</translation>
    </message>
    <message>
        <source>{}: the tile&apos;s other axes</source>
        <translation>{}：分块的其余各轴</translation>
    </message>
    <message>
        <source>{}: there is no op_summary or kernel_details file in this folder</source>
        <translation>{}：此文件夹中没有 op_summary 或 kernel_details 文件</translation>
    </message>
    <message>
        <source>{}: this is a folder, not a file</source>
        <translation>{}：这是文件夹，不是文件</translation>
    </message>
    <message>
        <source>{}: this session has no graph</source>
        <translation>{}：此会话没有图</translation>
    </message>
    <message>
        <source>{}: this session is about another graph, {}</source>
        <translation>{}：此会话对应另一张图 {}</translation>
    </message>
    <message>
        <source>{}: with its headers, the source exceeds the limit of {} MiB</source>
        <translation>{}：连同头文件，源码超过了 {} MiB 的上限</translation>
    </message>
    <message>
        <source>{}: {} B at {}</source>
        <translation>{}：{} B，偏移 {}</translation>
    </message>
    <message>
        <source>{}: {} is a list; write {}[0] or {}[-1]</source>
        <translation>{}：{} 是列表；请写成 {}[0] 或 {}[-1]</translation>
    </message>
    <message>
        <source>{}: {} is built in; choose another name</source>
        <translation>{}：{} 是内置算子；请另选名称</translation>
    </message>
    <message>
        <source>{}:{}:{}: this is not TOML: {}</source>
        <translation>{}:{}:{}：这不是 TOML：{}</translation>
    </message>
    <message>
        <source>{}; install Graphviz</source>
        <translation>{}；请安装 Graphviz</translation>
    </message>
    <message>
        <source>{}; the Plans are a sample of a larger space</source>
        <translation>{}；这些方案是从更大的空间中抽样得到的</translation>
    </message>
    <message>
        <source>{}; the last trial is kept in {}, for `tilescope db merge`</source>
        <translation>{}；最后一次试验保存在 {}，可用 `tilescope db merge` 合并</translation>
    </message>
    <message>
        <source>{}; try {}</source>
        <translation>{}；请尝试 {}</translation>
    </message>
    <message>
        <source>{}; {} failed</source>
        <translation>{}；{} 个失败</translation>
    </message>
    <message>
        <source>{}; {} of them match no node</source>
        <translation>{}；其中 {} 行没有对应的节点</translation>
    </message>
    <message>
        <source>{}x ({} to {})</source>
        <translation>{}x（{} 到 {}）</translation>
    </message>
    <message>
        <source>Keep the default in {} of the tunings: no config was surely faster.</source>
        <translation>有 {} 项调优请保留默认配置：没有配置确定更快。</translation>
    </message>
    <message>
        <source>No kernel has been run yet.</source>
        <translation>尚未运行任何核函数。</translation>
    </message>
    <message>
        <source>Trials that failed: {}. They are listed below.</source>
        <translation>失败的试验：{} 次，列于下文。</translation>
    </message>
    <message>
        <source>Trials: {}. No workload has been tuned yet.</source>
        <translation>试验：{} 次。尚未调优任何负载。</translation>
    </message>
    <message>
        <source>columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>tail</source>
        <translation>尾块</translation>
    </message>
    <message>
        <source>trial</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭提示</translation>
    </message>
    <message>
        <source>a column can stand for a dimension only with {}</source>
        <translation>只有指定 {0} 时，才能用某一列代表某个维度</translation>
    </message>
    <message>
        <source>the model has no free dimension &apos;{}&apos;{}</source>
        <translation>模型中没有名为“{}”的未固定维度{}</translation>
    </message>
    <message>
        <source>{}: none of the columns {} is named as {}; say which it is with {}</source>
        <translation>{}：列 {} 中没有一列与 {} 同名；请用 {} 指定对应的列</translation>
    </message>
    <message>
        <source>{} in [{}] is &apos;{}&apos;; a comment needs a line of its own</source>
        <translation>{}（位于 [{}]）的值为“{}”；注释必须单独占一行</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a day; write one as 2026-01-31</source>
        <translation>“{}”不是有效日期；请写成 2026-01-31 的形式</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not ge_type, ge_nodes, opsets, data_dependent, value_inputs, shape_value_inputs or host</source>
        <translation>“{}”不是 ge_type、ge_nodes、opsets、data_dependent、value_inputs、shape_value_inputs 或 host</translation>
    </message>
    <message>
        <source>--static_model_ops_lower_limit needs CANN 9.2; earlier releases take the threshold only as the GE option ge.exec.static_model_ops_lower_limit, through aclgrphBuildInitialize or a session</source>
        <translation>--static_model_ops_lower_limit 需要 CANN 9.2；更早的版本只能通过 aclgrphBuildInitialize 或会话，以 GE 选项 ge.exec.static_model_ops_lower_limit 设置阈值</translation>
    </message>
    <message>
        <source>ATC cannot be given the shape of {}, whose name holds a semicolon</source>
        <translation>{} 的名称含有分号，无法向 ATC 指定其形状</translation>
    </message>
    <message>
        <source>ATC has no known parser, at this opset, for {}</source>
        <translation>在此算子集版本下，ATC 没有已知的解析器可处理 {}</translation>
    </message>
    <message>
        <source>ATC needs a parser plug-in for the operators outside ONNX&apos;s standard: {}</source>
        <translation>ONNX 标准之外的算子需要 ATC 解析插件：{}</translation>
    </message>
    <message>
        <source>ATC reads no gzipped file; unpack {} first</source>
        <translation>ATC 不能读取 gzip 文件；请先解压 {}</translation>
    </message>
    <message>
        <source>At the default threshold of {}, for any CANN. {}</source>
        <translation>采用默认阈值 {}，适用于任何 CANN 版本。{}</translation>
    </message>
    <message>
        <source>GE option {} = {}</source>
        <translation>GE 选项 {} = {}</translation>
    </message>
    <message>
        <source>MindSpore&apos;s MindIR is not read; export the model as AIR or ONNX</source>
        <translation>不支持读取 MindSpore 的 MindIR；请将模型导出为 AIR 或 ONNX</translation>
    </message>
    <message>
        <source>Multiples</source>
        <translation>倍数</translation>
    </message>
    <message>
        <source>Note: {}.</source>
        <translation>注意：{}。</translation>
    </message>
    <message>
        <source>Recommended. {}</source>
        <translation>推荐。{}</translation>
    </message>
    <message>
        <source>The best at the default threshold, for any CANN:</source>
        <translation>默认阈值下的最佳结果，适用于任何 CANN 版本：</translation>
    </message>
    <message>
        <source>a quote is opened but never closed</source>
        <translation>引号没有闭合</translation>
    </message>
    <message>
        <source>a threshold of {} and the sort {}</source>
        <translation>阈值 {} 和排序方式 {}</translation>
    </message>
    <message>
        <source>drawing the graph takes dot; install Graphviz, or write a .md report</source>
        <translation>绘制计算图需要 dot；请安装 Graphviz，或改为输出 .md 报告</translation>
    </message>
    <message>
        <source>each row counts once; if one of {} says how often it came up, name that column count</source>
        <translation>每行按一次计；如果 {} 中有一列表示出现次数，请将该列命名为 count</translation>
    </message>
    <message>
        <source>fold {} into a constant; no input reaches it</source>
        <translation>将 {} 折叠为常量；它不依赖任何输入</translation>
    </message>
    <message>
        <source>make that input of {} constant</source>
        <translation>将 {} 的该输入改为常量</translation>
    </message>
    <message>
        <source>not a whole number from 0 to {}</source>
        <translation>不是 0 到 {} 之间的整数</translation>
    </message>
    <message>
        <source>starting from the settings in {}</source>
        <translation>以 {} 中的设置为起点</translation>
    </message>
    <message>
        <source>taking {} for sizes too; if that is wrong, choose the dimensions with {}</source>
        <translation>{0} 也被当作尺寸；如有误，请用 {1} 选择维度</translation>
    </message>
    <message>
        <source>text follows a closing quote; inside quotes, write a quote twice</source>
        <translation>闭合引号之后还有文本；引号内的引号应写两次</translation>
    </message>
    <message>
        <source>the column &apos;{}&apos; is not taken as a dimension; {} chooses them</source>
        <translation>列“{0}”未被当作维度；可用 {1} 选择维度</translation>
    </message>
    <message>
        <source>the command does not set {}, so its cut may differ</source>
        <translation>该命令未设置 {}，因此其切分可能不同</translation>
    </message>
    <message>
        <source>the dimension &apos;{}&apos; stays free, since the model cannot run at the size that its name gives; bind it too</source>
        <translation>维度“{}”保持自由，因为模型无法在其名称给出的尺寸下运行；请一并绑定它</translation>
    </message>
    <message>
        <source>the file is read-only</source>
        <translation>文件为只读</translation>
    </message>
    <message>
        <source>the gears leave {} causes of dynamic nodes, and ATC&apos;s manual excludes a model whose inner shapes stay unknown: {}</source>
        <translation>分档后仍有 {} 个导致动态节点的原因，而 ATC 手册不支持内部形状未知的模型：{}</translation>
    </message>
    <message>
        <source>the gears of {} are multiples of {}, since otherwise {}</source>
        <translation>{} 的档位取 {} 的倍数，否则{}</translation>
    </message>
    <message>
        <source>the header is not UTF-8; save the file as UTF-8</source>
        <translation>表头不是 UTF-8 编码；请将文件另存为 UTF-8</translation>
    </message>
    <message>
        <source>the model allows only {} {} of the requested sizes, so larger requests are not covered: {}</source>
        <translation>在请求的尺寸中，模型只允许 {} 为 {}，因此更大的请求未被覆盖：{}</translation>
    </message>
    <message>
        <source>the model cannot run at the gear {}: {}</source>
        <translation>模型无法在档位 {} 下运行：{}</translation>
    </message>
    <message>
        <source>the model cannot run requests such as {}, which are not covered: {}</source>
        <translation>模型无法运行 {} 这类请求，它们未被覆盖：{}</translation>
    </message>
    <message>
        <source>the model has opset {}, but ATC parses opsets {} to {}; export it again with one of those</source>
        <translation>模型的算子集版本为 {}，而 ATC 只能解析 {} 到 {}；请用其中一个版本重新导出</translation>
    </message>
    <message>
        <source>the row &apos;{}&apos; has no type, unlike those above it; if it sums them up, delete it</source>
        <translation>行“{}”与上面各行不同，没有类型；如果它是合计行，请删除</translation>
    </message>
    <message>
        <source>the session&apos;s key &apos;{}&apos; is ignored{}</source>
        <translation>已忽略会话中的键“{}”{}</translation>
    </message>
    <message>
        <source>the settings in {} are replaced</source>
        <translation>{} 中的设置已被替换</translation>
    </message>
    <message>
        <source>the size at {} follows from a constant that was not read</source>
        <translation>{} 处的尺寸取决于一个未读取的常量</translation>
    </message>
    <message>
        <source>the table has no header that is known</source>
        <translation>表格没有可识别的表头</translation>
    </message>
    <message>
        <source>the {} of {} cannot run under this binding, and is left out of the cut, but it is still in the file: {}</source>
        <translation>{1} 的 {0} 在此绑定下无法运行，未计入切分，但仍在文件中：{2}</translation>
    </message>
    <message>
        <source>there is no atc command: {}</source>
        <translation>没有对应的 atc 命令：{}</translation>
    </message>
    <message>
        <source>there is nothing to check: it has no saved cut, run or tuning</source>
        <translation>没有可检查的内容：其中没有已保存的切分、运行或调优</translation>
    </message>
    <message>
        <source>these dumps are from before GE ran; for the exact cut, run with {}</source>
        <translation>这些转储产生于 GE 运行之前；如需精确切分，请在运行时设置 {}</translation>
    </message>
    <message>
        <source>this TorchAir dump has no shape for {} tensors; each is taken to be as static as its node&apos;s inputs</source>
        <translation>此 TorchAir 转储中有 {} 个张量没有形状；它们是否为静态按所在节点的输入推定</translation>
    </message>
    <message>
        <source>this cut is of a model without {}, so the model must be rewritten first</source>
        <translation>此切分针对的是去掉 {} 的模型，因此必须先改写模型</translation>
    </message>
    <message>
        <source>this is a TensorFlow graph, or TorchAir&apos;s pbtxt dump, which are not read; in TorchAir, set debug.graph_dump.type to txt</source>
        <translation>这是 TensorFlow 计算图或 TorchAir 的 pbtxt 转储，均不支持读取；请在 TorchAir 中将 debug.graph_dump.type 设为 txt</translation>
    </message>
    <message>
        <source>this is a folder, not a file</source>
        <translation>这是文件夹，不是文件</translation>
    </message>
    <message>
        <source>this row is not UTF-8; save the file as UTF-8</source>
        <translation>此行不是 UTF-8 编码；请将文件另存为 UTF-8</translation>
    </message>
    <message>
        <source>up to {}</source>
        <translation>至多 {}</translation>
    </message>
    <message>
        <source>which can be read in two ways; write a number as {}, and a shape as 1x3x224</source>
        <translation>它有两种读法；数字请写成 {}，形状请写成 1x3x224</translation>
    </message>
    <message>
        <source>write a multiple as 32 or NAME=32, not &apos;{}&apos;</source>
        <translation>倍数应写成 32 或 NAME=32，而不是“{}”</translation>
    </message>
    <message>
        <source>write opsets as [first, last]</source>
        <translation>opsets 应写成 [first, last]</translation>
    </message>
    <message>
        <source>{} follows from other dimensions; align those</source>
        <translation>{} 由其他维度决定；请对齐那些维度</translation>
    </message>
    <message>
        <source>{} is &apos;{}&apos;, {}</source>
        <translation>{} 为“{}”，{}</translation>
    </message>
    <message>
        <source>{} is left out, as {} is a newer export of it</source>
        <translation>已略过 {}，因为 {} 是它更新的导出</translation>
    </message>
    <message>
        <source>{} is missing; a build without the window makes no PDF</source>
        <translation>缺少 {}；不含窗口的构建无法生成 PDF</translation>
    </message>
    <message>
        <source>{} is not an Ascend chip</source>
        <translation>{} 不是昇腾芯片</translation>
    </message>
    <message>
        <source>{} takes no ranges of sizes; bind every dimension, or use gears</source>
        <translation>{} 不支持尺寸范围；请绑定所有维度，或使用分档</translation>
    </message>
    <message>
        <source>{} was {}, but the Plan no longer has it</source>
        <translation>{} 原为 {}，但方案中已没有该项</translation>
    </message>
    <message>
        <source>{}, which GE removes before it cuts</source>
        <translation>{}，GE 会在切分前将其移除</translation>
    </message>
    <message>
        <source>{}: a name in the settings is not UTF-8, so it cannot be saved</source>
        <translation>{}：设置中有名称不是 UTF-8 编码，无法保存</translation>
    </message>
    <message>
        <source>{}: not a folder with ge_proto_* or ge_onnx_* dumps, or TorchAir&apos;s txt dumps; compile with {}</source>
        <translation>{}：不是含有 ge_proto_*、ge_onnx_* 转储或 TorchAir txt 转储的文件夹；编译时请设置 {}</translation>
    </message>
    <message>
        <source>{}: the Plan is not checked, as only {} knows its SoC</source>
        <translation>{}：未检查方案，因为只有 {} 知道其 SoC</translation>
    </message>
    <message>
        <source>{}: the output would overwrite the input {}</source>
        <translation>{}：输出会覆盖输入 {}</translation>
    </message>
    <message>
        <source>{}; {} is full-width, so type {} in its place</source>
        <translation>{}；{} 是全角字符，请改用 {}</translation>
    </message>
    <message>
        <source>{}; {} stored trials are stale, from another kernel, driver or toolchain</source>
        <translation>{}；有 {} 条已存试验来自其他内核、驱动或工具链，已过期</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>核数</translation>
    </message>
    <message>
        <source>Family</source>
        <translation>系列</translation>
    </message>
    <message>
        <source>Padding</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>Testing {}</source>
        <translation>正在测试 {}</translation>
    </message>
    <message>
        <source>UB bytes</source>
        <translation>UB 字节数</translation>
    </message>
    <message>
        <source>a picture needs {} FILE</source>
        <translation>绘图需要 {} FILE</translation>
    </message>
    <message>
        <source>a tiling with free sizes has no record to export</source>
        <translation>尺寸未定的切分没有可导出的记录</translation>
    </message>
    <message>
        <source>connecting to {}, which the session names</source>
        <translation>正在连接会话中指定的 {}</translation>
    </message>
    <message>
        <source>name an operator, a graph, or {} FILE</source>
        <translation>请指定算子、图或 {} FILE</translation>
    </message>
    <message>
        <source>name the databases to merge into {}</source>
        <translation>请指定要合并到 {} 的数据库</translation>
    </message>
    <message>
        <source>no cuts are compared: {}</source>
        <translation>未比较切图结果：{}</translation>
    </message>
    <message>
        <source>only merge takes files; name the database with {}</source>
        <translation>只有 merge 接受文件；请用 {} 指定数据库</translation>
    </message>
    <message>
        <source>say what to delete: {}, {} or {} DATE</source>
        <translation>请说明要删除的内容：{}、{} 或 {} DATE</translation>
    </message>
    <message>
        <source>the imported profile</source>
        <translation>导入的性能数据</translation>
    </message>
    <message>
        <source>the kernel {} runs code, and is left out; add {}</source>
        <translation>核函数 {} 会运行代码，已被跳过；请加上 {}</translation>
    </message>
    <message>
        <source>the static share, {}, is below the {} required</source>
        <translation>静态占比 {} 低于要求的 {}</translation>
    </message>
    <message>
        <source>the trials on {}</source>
        <translation>{} 上的试验</translation>
    </message>
    <message>
        <source>{} is no operator; for a node of a graph, add {} NAME</source>
        <translation>{} 不是算子；若要选择图中的节点，请加上 {} NAME</translation>
    </message>
    <message>
        <source>{} is not tuned: {}</source>
        <translation>未调优 {}：{}</translation>
    </message>
    <message>
        <source>{} nodes are not tuned: {}</source>
        <translation>{} 个节点未调优：{}</translation>
    </message>
    <message>
        <source>{} of the node {}</source>
        <translation>节点 {1} 的 {0}</translation>
    </message>
    <message>
        <source>{} of {} Plans of {}</source>
        <translation>{2} 的 {1} 个方案中的第 {0} 个</translation>
    </message>
    <message>
        <source>{} with {}: {}: {}</source>
        <translation>{}（{}）：{}：{}</translation>
    </message>
    <message>
        <source>{}: line {}: {}</source>
        <translation>{}：第 {} 行：{}</translation>
    </message>
    <message>
        <source>{}: the session uses the kernel {}, which runs code; read it, and then add {}</source>
        <translation>{}：会话使用了会运行代码的核函数 {}；请先阅读，再加上 {}</translation>
    </message>
    <message>
        <source>{}: this is a graph; save a session with `run {} FILE`</source>
        <translation>{}：这是一张图；请用 `run {} FILE` 保存会话</translation>
    </message>
    <message>
        <source>ATC has no parser for that operator at this opset; export the model at an opset from 11 to 18, replace the operator, or split it off with `fix`</source>
        <translation>ATC 在此算子集下没有该算子的解析器；请以 11 到 18 的算子集导出模型、替换该算子，或用 `fix` 将其拆出</translation>
    </message>
    <message>
        <source>ATC takes at most {} gears</source>
        <translation>ATC 最多接受 {} 个档位</translation>
    </message>
    <message>
        <source>Bound {} to {}; set the size that you need</source>
        <translation>已将 {} 绑定为 {}；请设为所需的大小</translation>
    </message>
    <message>
        <source>Caps of nodes</source>
        <translation>节点的上限</translation>
    </message>
    <message>
        <source>Dump</source>
        <translation>转储</translation>
    </message>
    <message>
        <source>Dynamic only in GE&apos;s</source>
        <translation>仅在 GE 的切分中为动态</translation>
    </message>
    <message>
        <source>Each variant against the first that was timed with it, measured on the device that is named</source>
        <translation>各变体与同批测量的第一个变体比较，均在所列设备上实测</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Error on this CPU</source>
        <translation>本机 CPU 上的误差</translation>
    </message>
    <message>
        <source>Folding and cleaning up the model removes {}</source>
        <translation>折叠并清理模型即可消除 {}</translation>
    </message>
    <message>
        <source>Hardware</source>
        <translation>硬件</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Mask</source>
        <translation>掩码</translation>
    </message>
    <message>
        <source>Mean us</source>
        <translation>平均（微秒）</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>测量</translation>
    </message>
    <message>
        <source>Measuring what padding does</source>
        <translation>正在测量填充的影响</translation>
    </message>
    <message>
        <source>Mixed by</source>
        <translation>混合节点</translation>
    </message>
    <message>
        <source>Model runs</source>
        <translation>模型运行记录</translation>
    </message>
    <message>
        <source>No variant is surely faster than {}, measured on {}</source>
        <translation>没有变体确定快于 {}（在 {} 上实测）</translation>
    </message>
    <message>
        <source>ONNX Runtime could not run the original; if it needs other inputs, give them with {}: {}</source>
        <translation>ONNX Runtime 无法运行原模型；若需要其他输入，请用 {} 提供：{}</translation>
    </message>
    <message>
        <source>On the device</source>
        <translation>在设备上</translation>
    </message>
    <message>
        <source>Once you bind</source>
        <translation>需先绑定</translation>
    </message>
    <message>
        <source>One piece, in which {}</source>
        <translation>一个分段，其中{}</translation>
    </message>
    <message>
        <source>Our estimate</source>
        <translation>我们的估算</translation>
    </message>
    <message>
        <source>Piece</source>
        <translation>分段</translation>
    </message>
    <message>
        <source>Pieces</source>
        <translation>分段</translation>
    </message>
    <message>
        <source>Preparing {}</source>
        <translation>正在准备 {}</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Preview of {}: {}</source>
        <translation>{} 的预览：{}</translation>
    </message>
    <message>
        <source>Profiling {}</source>
        <translation>正在对 {} 做性能分析</translation>
    </message>
    <message>
        <source>Remaining causes</source>
        <translation>剩余原因</translation>
    </message>
    <message>
        <source>Remains</source>
        <translation>仍存在</translation>
    </message>
    <message>
        <source>Rewrite</source>
        <translation>改写</translation>
    </message>
    <message>
        <source>Rewrites</source>
        <translation>改写</translation>
    </message>
    <message>
        <source>Split at</source>
        <translation>拆分位置</translation>
    </message>
    <message>
        <source>Static model summary</source>
        <translation>静态模型概要</translation>
    </message>
    <message>
        <source>Static nodes</source>
        <translation>静态节点</translation>
    </message>
    <message>
        <source>Static only in GE&apos;s</source>
        <translation>仅在 GE 的切分中为静态</translation>
    </message>
    <message>
        <source>Static work</source>
        <translation>静态计算量</translation>
    </message>
    <message>
        <source>The fastest is {}: {} over {}, measured on {}</source>
        <translation>最快的是 {}：{}，相对于 {}（在 {} 上实测）</translation>
    </message>
    <message>
        <source>The result differs from the original: {}</source>
        <translation>结果与原模型不同：{}</translation>
    </message>
    <message>
        <source>The result is not verified: {}</source>
        <translation>结果未经验证：{}</translation>
    </message>
    <message>
        <source>Time both</source>
        <translation>测量两者</translation>
    </message>
    <message>
        <source>Timing {} variants in turn</source>
        <translation>正在轮流测量 {} 个变体</translation>
    </message>
    <message>
        <source>Traffic</source>
        <translation>访存量</translation>
    </message>
    <message>
        <source>Values of inputs</source>
        <translation>输入的值</translation>
    </message>
    <message>
        <source>Variant</source>
        <translation>变体</translation>
    </message>
    <message>
        <source>Verified in ONNX Runtime {} on this CPU: every output is the same on {} samples, with a relative error of {}</source>
        <translation>已在本机 CPU 上用 ONNX Runtime {} 验证：{} 个样本的所有输出均一致，相对误差为 {}</translation>
    </message>
    <message>
        <source>What they were run on</source>
        <translation>运行环境</translation>
    </message>
    <message>
        <source>Whole models</source>
        <translation>整网</translation>
    </message>
    <message>
        <source>Work</source>
        <translation>计算量</translation>
    </message>
    <message>
        <source>Write</source>
        <translation>写出…</translation>
    </message>
    <message>
        <source>a cap needs opset {} or later</source>
        <translation>设置上限需要算子集 {} 或更高</translation>
    </message>
    <message>
        <source>a file was damaged on its way</source>
        <translation>文件在传输中损坏</translation>
    </message>
    <message>
        <source>a flag has a value that this CANN refuses; check the shapes, and that it knows the chip</source>
        <translation>此 CANN 不接受某个参数的值；请检查形状，并确认它支持该芯片</translation>
    </message>
    <message>
        <source>a job has no model</source>
        <translation>任务没有模型</translation>
    </message>
    <message>
        <source>a log names the dimensions of an ONNX file, so name that file too</source>
        <translation>日志使用 ONNX 文件的维度名，因此请同时指定该文件</translation>
    </message>
    <message>
        <source>a node inside a subgraph cannot be capped</source>
        <translation>不能为子图内的节点设置上限</translation>
    </message>
    <message>
        <source>a tensor was damaged on its way</source>
        <translation>张量在传输中损坏</translation>
    </message>
    <message>
        <source>a threshold needs the atc of CANN 9.2 or later, and this one, {}, has no flag for it</source>
        <translation>阈值需要 CANN 9.2 或更高版本的 atc，当前版本 {} 没有对应参数</translation>
    </message>
    <message>
        <source>a timing names no model</source>
        <translation>一次测量未指定模型</translation>
    </message>
    <message>
        <source>a whole model</source>
        <translation>整网</translation>
    </message>
    <message>
        <source>about {}</source>
        <translation>约 {}</translation>
    </message>
    <message>
        <source>an input file has one shape, so it cannot go with a log of sizes</source>
        <translation>输入文件只有一种形状，不能与尺寸日志同时使用</translation>
    </message>
    <message>
        <source>atc failed: {}
Remedy: {}</source>
        <translation>atc 失败：{}
解决办法：{}</translation>
    </message>
    <message>
        <source>atc had not ended after {} s; allow more with {}</source>
        <translation>atc 在 {} 秒后仍未结束；可用 {} 延长时限</translation>
    </message>
    <message>
        <source>atc has run for {} {}</source>
        <translation>atc 已运行 {} {}</translation>
    </message>
    <message>
        <source>atc was killed, as happens when memory runs out. It had printed: {}</source>
        <translation>atc 被终止，内存耗尽时会发生这种情况。它此前的输出：{}</translation>
    </message>
    <message>
        <source>atc wrote no dump around partitioning</source>
        <translation>atc 未写出切分前后的转储</translation>
    </message>
    <message>
        <source>cuts and gears are variants of an ONNX file, so name one</source>
        <translation>切分和档位是 ONNX 文件的变体，请指定一个 ONNX 文件</translation>
    </message>
    <message>
        <source>folded {} nodes into constants</source>
        <translation>将 {} 个节点折叠为常量</translation>
    </message>
    <message>
        <source>gave fixed sizes to {} inputs</source>
        <translation>固定了 {} 个输入的大小</translation>
    </message>
    <message>
        <source>give from 2 to 100 different gears, each with a size for every free dimension</source>
        <translation>请给出 2 到 100 个不同的档位，每个档位都要包含所有自由维度的大小</translation>
    </message>
    <message>
        <source>host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>install CANN&apos;s operator package for this chip, or the package of that custom operator</source>
        <translation>请安装该芯片的 CANN 算子包，或该自定义算子的软件包</translation>
    </message>
    <message>
        <source>it draws random numbers, so its outputs were not compared</source>
        <translation>它会生成随机数，因此未比较其输出</translation>
    </message>
    <message>
        <source>it has no output</source>
        <translation>它没有输出</translation>
    </message>
    <message>
        <source>it has no room for the request {}</source>
        <translation>它容纳不下请求 {}</translation>
    </message>
    <message>
        <source>it has {} in place of {}</source>
        <translation>它的值是 {}，而应为 {}</translation>
    </message>
    <message>
        <source>it has {} outputs, and {} has {}</source>
        <translation>它有 {} 个输出，而 {} 有 {} 个</translation>
    </message>
    <message>
        <source>it is {}, and not {}</source>
        <translation>它是 {}，而不是 {}</translation>
    </message>
    <message>
        <source>its error is {} times its size</source>
        <translation>其误差是自身大小的 {} 倍</translation>
    </message>
    <message>
        <source>its outputs were compared with nothing: {}</source>
        <translation>其输出未与任何结果比较：{}</translation>
    </message>
    <message>
        <source>its size is fixed</source>
        <translation>其大小是固定的</translation>
    </message>
    <message>
        <source>use `fix` to replace {} with a mask, or to split there</source>
        <translation>用 `fix` 将 {} 替换为掩码，或在该处拆分</translation>
    </message>
    <message>
        <source>merged {} nodes into their equals</source>
        <translation>合并了 {} 个重复节点</translation>
    </message>
    <message>
        <source>msprof profiles only an NPU; name one with {}</source>
        <translation>msprof 只能分析 NPU；请用 {} 指定一个</translation>
    </message>
    <message>
        <source>no ONNX file was named</source>
        <translation>未指定 ONNX 文件</translation>
    </message>
    <message>
        <source>no cause of dynamic shapes remains</source>
        <translation>已没有导致动态形状的原因</translation>
    </message>
    <message>
        <source>no exact rewrite removes {}; {}</source>
        <translation>没有精确的改写能消除 {}；{}</translation>
    </message>
    <message>
        <source>no sample can be made for the input {}</source>
        <translation>无法为输入 {} 生成样本</translation>
    </message>
    <message>
        <source>not run: {}</source>
        <translation>未运行：{}</translation>
    </message>
    <message>
        <source>nothing gives its input {}</source>
        <translation>没有来源提供它的输入 {}</translation>
    </message>
    <message>
        <source>nothing was written</source>
        <translation>未写出任何文件</translation>
    </message>
    <message>
        <source>only a binary ONNX file can be rewritten</source>
        <translation>只能改写二进制 ONNX 文件</translation>
    </message>
    <message>
        <source>only a node that takes one size of its output from data can be capped</source>
        <translation>只有输出中恰有一个大小取决于数据的节点才能设置上限</translation>
    </message>
    <message>
        <source>only an ONNX model can be rewritten; open the file that this graph was compiled from</source>
        <translation>只能改写 ONNX 模型；请打开编译出此图的原始文件</translation>
    </message>
    <message>
        <source>only {} writes a file</source>
        <translation>只有 {} 会写出文件</translation>
    </message>
    <message>
        <source>output {} differs from that of {}: {}, and {} is {}</source>
        <translation>输出 {} 与 {} 的不同：{}，而 {} 为 {}</translation>
    </message>
    <message>
        <source>p99 us</source>
        <translation>p99（微秒）</translation>
    </message>
    <message>
        <source>padded {} outputs to a fixed size</source>
        <translation>将 {} 个输出填充到固定大小</translation>
    </message>
    <message>
        <source>padding {} is safe</source>
        <translation>填充 {} 是安全的</translation>
    </message>
    <message>
        <source>padding {} is safe if {} marks it: the mask protects {}</source>
        <translation>填充 {} 是安全的，前提是由 {} 标出填充位置：掩码保护了 {}</translation>
    </message>
    <message>
        <source>padding {} is unsafe: values are mixed along it, with no mask, by {}</source>
        <translation>填充 {} 不安全：{} 沿该轴混合数值，且没有掩码</translation>
    </message>
    <message>
        <source>padding {} may not be safe: it was not followed through {}</source>
        <translation>填充 {} 可能不安全：未能追踪它经过 {}</translation>
    </message>
    <message>
        <source>padding {} more sizes may not be safe either</source>
        <translation>另有 {} 个大小的填充也可能不安全</translation>
    </message>
    <message>
        <source>removed {} nodes that change nothing</source>
        <translation>删除了 {} 个不起作用的节点</translation>
    </message>
    <message>
        <source>removed {} nodes that nothing reads</source>
        <translation>删除了 {} 个无人使用的节点</translation>
    </message>
    <message>
        <source>replaced {} If nodes with the branch that they take</source>
        <translation>将 {} 个 If 节点替换为其实际执行的分支</translation>
    </message>
    <message>
        <source>see CANN&apos;s log in ~/ascend/log on the machine that compiled</source>
        <translation>请查看编译机器上 ~/ascend/log 中的 CANN 日志</translation>
    </message>
    <message>
        <source>simplified {} reshapes and transposes</source>
        <translation>简化了 {} 个变形和转置</translation>
    </message>
    <message>
        <source>some sizes are free, so the model is timed at {}; choose them with {} or {}</source>
        <translation>部分大小是自由的，因此按 {} 测量模型；可用 {} 或 {} 指定</translation>
    </message>
    <message>
        <source>split the model into {} pieces</source>
        <translation>将模型拆分为 {} 个分段</translation>
    </message>
    <message>
        <source>the CPU says nothing of GE&apos;s cut, so thresholds and sorts are timed only on an NPU; name one with {}</source>
        <translation>CPU 反映不了 GE 的切分，因此阈值和排序只能在 NPU 上测量；请用 {} 指定一个</translation>
    </message>
    <message>
        <source>the cap of {} must be at least 1</source>
        <translation>{} 的上限至少为 1</translation>
    </message>
    <message>
        <source>the first tensor that differs is {}: {}</source>
        <translation>第一个不同的张量是 {}：{}</translation>
    </message>
    <message>
        <source>the gears {} leave a size of {} free</source>
        <translation>档位 {} 未固定 {} 的某个大小</translation>
    </message>
    <message>
        <source>the input {} has a free size; give {}</source>
        <translation>输入 {} 有自由的大小；请给出 {}</translation>
    </message>
    <message>
        <source>the log has {} distinct sizes, for which at most {} are run</source>
        <translation>日志中有 {} 种不同的尺寸，最多运行其中 {} 种</translation>
    </message>
    <message>
        <source>the model cannot be split at {}, which is folded or merged away; name a node after it</source>
        <translation>无法在 {} 处拆分模型，该节点已被折叠或合并；请指定其后的节点</translation>
    </message>
    <message>
        <source>the model cannot be split at {}, which is inside a subgraph</source>
        <translation>无法在 {} 处拆分模型，该节点位于子图内</translation>
    </message>
    <message>
        <source>the model has no free dimension for the log to give</source>
        <translation>模型没有可由日志提供的自由维度</translation>
    </message>
    <message>
        <source>the model no longer has this variant</source>
        <translation>模型已没有这个变体</translation>
    </message>
    <message>
        <source>the output of {}</source>
        <translation>{} 的输出</translation>
    </message>
    <message>
        <source>the pieces fail on inputs that it takes: {}</source>
        <translation>各分段在原模型可接受的输入上失败：{}</translation>
    </message>
    <message>
        <source>the rank of {} is unknown</source>
        <translation>{} 的秩未知</translation>
    </message>
    <message>
        <source>the static model has changed, and now has {} pieces; fix it again</source>
        <translation>静态模型已改变，现在有 {} 个分段；请重新生成</translation>
    </message>
    <message>
        <source>the weights are absent; put {} beside the model, and fix it again</source>
        <translation>缺少权重；请将 {} 放在模型旁，然后重新生成</translation>
    </message>
    <message>
        <source>the weights in {} are absent; copy that file beside the result</source>
        <translation>缺少 {} 中的权重；请将该文件复制到结果旁</translation>
    </message>
    <message>
        <source>the weights of {} are said to be in {}, outside the model&apos;s folder</source>
        <translation>{} 的权重被指向 {}，位于模型所在文件夹之外</translation>
    </message>
    <message>
        <source>the weights of {} lie past the end of {}; it may be truncated</source>
        <translation>{} 的权重超出了 {} 的末尾；文件可能被截断</translation>
    </message>
    <message>
        <source>there is no input &apos;{}&apos;</source>
        <translation>没有输入“{}”</translation>
    </message>
    <message>
        <source>there is no input &apos;{}&apos;{}</source>
        <translation>没有输入“{}”{}</translation>
    </message>
    <message>
        <source>there is no room to unpack it at {}</source>
        <translation>{} 处没有足够的空间解压</translation>
    </message>
    <message>
        <source>there is nothing to run</source>
        <translation>没有可运行的内容</translation>
    </message>
    <message>
        <source>this CANN lacks that flag; use a later release</source>
        <translation>此 CANN 没有该参数；请使用更高的版本</translation>
    </message>
    <message>
        <source>to have it verified, leave out {}</source>
        <translation>如需验证，请去掉 {}</translation>
    </message>
    <message>
        <source>turned {} inputs into constants</source>
        <translation>将 {} 个输入变为常量</translation>
    </message>
    <message>
        <source>turned {} mask patterns into Where</source>
        <translation>将 {} 处掩码模式改写为 Where</translation>
    </message>
    <message>
        <source>write a cut as THRESHOLD or THRESHOLD,SORT, not &apos;{}&apos;</source>
        <translation>切分应写成 THRESHOLD 或 THRESHOLD,SORT，而不是“{}”</translation>
    </message>
    <message>
        <source>{} ({}) and {} more</source>
        <translation>{}（{}）及另外 {} 个</translation>
    </message>
    <message>
        <source>{} cannot import ONNX Runtime; run `pip install numpy onnxruntime`, or set TILESCOPE_PYTHON to a Python that has them</source>
        <translation>{} 无法导入 ONNX Runtime；请运行 `pip install numpy onnxruntime`，或将 TILESCOPE_PYTHON 设为已安装它们的 Python</translation>
    </message>
    <message>
        <source>{} causes of dynamic shapes remain</source>
        <translation>仍有 {} 个导致动态形状的原因</translation>
    </message>
    <message>
        <source>{} changed while it was read</source>
        <translation>{} 在读取期间发生了变化</translation>
    </message>
    <message>
        <source>{} has a free dimension; bind that first</source>
        <translation>{} 有自由维度；请先绑定</translation>
    </message>
    <message>
        <source>{} has both a value and a file</source>
        <translation>{} 同时给出了值和文件</translation>
    </message>
    <message>
        <source>{} has {} elements; give one value for all, or one for each, not {}</source>
        <translation>{} 有 {} 个元素；请给出一个统一的值或逐个给值，而不是 {} 个</translation>
    </message>
    <message>
        <source>{} is static only once {} has a size or gears; as it stands, this command compiles it as dynamic</source>
        <translation>{} 只有在 {} 固定大小或分档后才是静态的；按现状，此命令会将其编译为动态模型</translation>
    </message>
    <message>
        <source>{} is too large for a value, or does not hold numbers</source>
        <translation>{} 太大而无法赋值，或其内容不是数值</translation>
    </message>
    <message>
        <source>{} is {}, which cannot hold &apos;{}&apos;</source>
        <translation>{} 的类型是 {}，无法表示“{}”</translation>
    </message>
    <message>
        <source>{} needs no cap: it is constant or unused under this binding</source>
        <translation>{} 不需要上限：在此绑定下它是常量或未被使用</translation>
    </message>
    <message>
        <source>{} of about {}</source>
        <translation>{}（共约 {}）</translation>
    </message>
    <message>
        <source>{} of {}</source>
        <translation>{}（共 {}）</translation>
    </message>
    <message>
        <source>{} pieces; the {} for the NPU have {} of the FLOPs, and in them {}</source>
        <translation>{} 个分段；其中 {} 个 NPU 分段占 FLOPs 的 {}，这些分段中{}</translation>
    </message>
    <message>
        <source>{} repeats another node that is capped; cap only one of them</source>
        <translation>{} 与另一个已设上限的节点重复；只需为其中一个设置上限</translation>
    </message>
    <message>
        <source>{} runs no whole models; use an NPU, or the CPU of this machine</source>
        <translation>{} 不能运行整网；请使用 NPU 或本机的 CPU</translation>
    </message>
    <message>
        <source>{} static clusters, {} dynamic nodes</source>
        <translation>{} 个静态簇，{} 个动态节点</translation>
    </message>
    <message>
        <source>{}, as at {} more like it</source>
        <translation>{}，另有 {} 处类似</translation>
    </message>
    <message>
        <source>{}, which is not exact</source>
        <translation>{}，这不是精确的改写</translation>
    </message>
    <message>
        <source>{}: GE&apos;s own cut is not known: {}</source>
        <translation>{}：无法得知 GE 自己的切分：{}</translation>
    </message>
    <message>
        <source>{}: an .om runs only on an NPU; name one with {}</source>
        <translation>{}：.om 只能在 NPU 上运行；请用 {} 指定一个</translation>
    </message>
    <message>
        <source>{}: it holds {}, but {} is {}</source>
        <translation>{}：其类型是 {}，但 {} 是 {}</translation>
    </message>
    <message>
        <source>{}: it lists no piece, or is of a newer release</source>
        <translation>{}：其中未列出分段，或来自更新的版本</translation>
    </message>
    <message>
        <source>{}: its shape is [{}], but that of {} is {}</source>
        <translation>{}：其形状是 [{}]，但 {} 的形状是 {}</translation>
    </message>
    <message>
        <source>{}: its weights are absent; put {} beside it</source>
        <translation>{}：缺少权重；请将 {} 放在它旁边</translation>
    </message>
    <message>
        <source>{}: model run {} is damaged: {}</source>
        <translation>{}：模型运行记录 {} 已损坏：{}</translation>
    </message>
    <message>
        <source>{}: no profile was taken: {}</source>
        <translation>{}：未采集到性能数据：{}</translation>
    </message>
    <message>
        <source>{}: only an ONNX file, an .om, or a folder that `fix` wrote can be timed</source>
        <translation>{}：只能测量 ONNX 文件、.om 或由 `fix` 写出的文件夹</translation>
    </message>
    <message>
        <source>{}: the model becomes {} pieces, so name a folder</source>
        <translation>{}：模型会变成 {} 个分段，请指定一个文件夹</translation>
    </message>
    <message>
        <source>{}: the weights of {} are damaged</source>
        <translation>{}：{} 的权重已损坏</translation>
    </message>
    <message>
        <source>{}: this is a file; name a folder, or an .onnx file</source>
        <translation>{}：这是一个文件；请指定文件夹或 .onnx 文件</translation>
    </message>
    <message>
        <source>{}: this is not a folder that `fix` wrote, since it has no {}</source>
        <translation>{}：这不是由 `fix` 写出的文件夹，因为其中没有 {}</translation>
    </message>
    <message>
        <source>{}; in ONNX Runtime on this CPU, the error was {} times the output</source>
        <translation>{}；在本机 CPU 的 ONNX Runtime 中，误差是输出的 {} 倍</translation>
    </message>
    <message>
        <source>{}; or compile elsewhere with {}</source>
        <translation>{}；或用 {} 在别处编译</translation>
    </message>
    <message>
        <source>{}; {} of {} nodes are static ({}), with {}</source>
        <translation>{}；{} 的节点（共 {} 个）是静态的（{}），计算量占 {}</translation>
    </message>
    <message>
        <source>{}; {}; {} on {}
{}
{}</source>
        <translation>{}；{}；{}，位于 {}
{}
{}</translation>
    </message>
    <message>
        <source>masked</source>
        <translation>有掩码保护</translation>
    </message>
    <message>
        <source>safe</source>
        <translation>安全</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>unsafe</source>
        <translation>不安全</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not known here{}</source>
        <translation>此处没有“{}”{}</translation>
    </message>
    <message>
        <source>; the whole log is in {}</source>
        <translation>；完整日志见 {}</translation>
    </message>
    <message>
        <source>Kernel output</source>
        <translation>核函数输出</translation>
    </message>
    <message>
        <source>a list needs a tensor</source>
        <translation>列表至少需要一个张量</translation>
    </message>
    <message>
        <source>a struct may have {} values at most</source>
        <translation>一个结构体最多可有 {} 个值</translation>
    </message>
    <message>
        <source>a struct needs a field</source>
        <translation>结构体至少需要一个字段</translation>
    </message>
    <message>
        <source>an array has 1 to {} elements</source>
        <translation>数组须有 1 到 {} 个元素</translation>
    </message>
    <message>
        <source>give either elements or shape</source>
        <translation>elements 与 shape 只能给出其一</translation>
    </message>
    <message>
        <source>give only one of values, range and file</source>
        <translation>values、range 与 file 只能给出其一</translation>
    </message>
    <message>
        <source>list at least one value, and no more than the count</source>
        <translation>请至少列出一个值，且不超过 count</translation>
    </message>
    <message>
        <source>name an input that no other output overwrites</source>
        <translation>请指定一个未被其他输出覆盖的输入</translation>
    </message>
    <message>
        <source>no input or output before this is named &apos;{}&apos;</source>
        <translation>此前没有名为“{}”的输入或输出</translation>
    </message>
    <message>
        <source>no source in {} has a __global__ function</source>
        <translation>{} 中没有源文件含 __global__ 函数</translation>
    </message>
    <message>
        <source>only one tensor may follow another, and none one that is in place</source>
        <translation>一个张量之后只能紧跟一个张量，且不能紧跟原地输出</translation>
    </message>
    <message>
        <source>say where the entry takes them, with parameters under [ascend_c]</source>
        <translation>请在 [ascend_c] 的 parameters 中写明入口函数在何处接收它们</translation>
    </message>
    <message>
        <source>the tensor {} names one that does not come before it</source>
        <translation>张量 {} 引用了不在它之前的张量</translation>
    </message>
    <message>
        <source>the tensors of the list {} differ in rank</source>
        <translation>列表 {} 中各张量的维数不同</translation>
    </message>
    <message>
        <source>there is no entry &apos;{}&apos;{}</source>
        <translation>没有入口函数“{}”{}</translation>
    </message>
    <message>
        <source>this name is taken; choose another, and for an input that the kernel overwrites, add in_place_of</source>
        <translation>该名称已被占用，请另选一个；若核函数会覆盖某个输入，请添加 in_place_of</translation>
    </message>
    <message>
        <source>{} has no __global__ function for a 910B</source>
        <translation>{} 没有面向 910B 的 __global__ 函数</translation>
    </message>
    <message>
        <source>{} has several kernels; name one of {}</source>
        <translation>{} 含多个核函数，请指定其中之一：{}</translation>
    </message>
    <message>
        <source>{} has {} B, but {} has {} elements of {}, which take {} B</source>
        <translation>{} 有 {} B，但 {} 有 {} 个 {} 元素，共需 {} B</translation>
    </message>
    <message>
        <source>{} has {} elements, but {} values</source>
        <translation>{} 有 {} 个元素，却给出了 {} 个值</translation>
    </message>
    <message>
        <source>{} is no folder</source>
        <translation>{} 不是文件夹</translation>
    </message>
    <message>
        <source>{} is of {}, so its values must be whole</source>
        <translation>{} 的类型是 {}，其值必须是整数</translation>
    </message>
    <message>
        <source>{}: a brace is not closed</source>
        <translation>{}：花括号未闭合</translation>
    </message>
    <message>
        <source>{}: this must be one line</source>
        <translation>{}：此项必须写在一行内</translation>
    </message>
    <message>
        <source>the size of the array {} of {} is not understood</source>
        <translation>无法确定数组 {}（属于 {}）的大小</translation>
    </message>
    <message>
        <source>% of the time</source>
        <translation>% 的时间</translation>
    </message>
    <message>
        <source>0 goes down C first, and 1 across it</source>
        <translation>0 表示先沿 C 的列向下，1 表示先沿行横向</translation>
    </message>
    <message>
        <source>2 copies one tile of A to L1 while another is used</source>
        <translation>2 表示在使用 A 的一个分块时，把另一个拷入 L1</translation>
    </message>
    <message>
        <source>2 copies one tile of B to L1 while another is used</source>
        <translation>2 表示在使用 B 的一个分块时，把另一个拷入 L1</translation>
    </message>
    <message>
        <source>2 loads one block of A to L0A while another is multiplied</source>
        <translation>2 表示在计算 A 的一个块时，把另一个载入 L0A</translation>
    </message>
    <message>
        <source>2 loads one block of B to L0B while another is multiplied</source>
        <translation>2 表示在计算 B 的一个块时，把另一个载入 L0B</translation>
    </message>
    <message>
        <source>2 writes one block of C while the next is summed</source>
        <translation>2 表示在累加下一个块时，写出 C 的一个块</translation>
    </message>
    <message>
        <source>A and B stream through two buffers each, since keeping either whole would not fit, or would read no less</source>
        <translation>A 和 B 各经两个缓冲区流过，因为整体驻留要么放不下，要么不能减少读取</translation>
    </message>
    <message>
        <source>A and B stream through two buffers each; CANN&apos;s own choice would break a rule of its manual</source>
        <translation>A 和 B 各经两个缓冲区流过；CANN 自己的选择会违反其手册的规则</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Advice, by the estimate</source>
        <translation>根据估算给出的建议</translation>
    </message>
    <message>
        <source>Against the default tiling: {}</source>
        <translation>与默认分块相比：{}</translation>
    </message>
    <message>
        <source>Against the vendor&apos;s kernel: {}</source>
        <translation>与厂商核函数相比：{}</translation>
    </message>
    <message>
        <source>All {} cores</source>
        <translation>全部 {} 个核</translation>
    </message>
    <message>
        <source>Base blocks of A along K in one copy to L1</source>
        <translation>一次拷入 L1 的 A 在 K 方向的基本块数</translation>
    </message>
    <message>
        <source>Base blocks of A along M that stay in L1</source>
        <translation>驻留在 L1 的 A 在 M 方向的基本块数</translation>
    </message>
    <message>
        <source>Base blocks of B along K in one copy to L1</source>
        <translation>一次拷入 L1 的 B 在 K 方向的基本块数</translation>
    </message>
    <message>
        <source>Base blocks of B along N that stay in L1</source>
        <translation>驻留在 L1 的 B 在 N 方向的基本块数</translation>
    </message>
    <message>
        <source>Best estimated µs by {}; darker is faster</source>
        <translation>{} 估算的最佳 µs；颜色越深越快</translation>
    </message>
    <message>
        <source>Buffer</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>Busy pipes</source>
        <translation>流水线忙碌程度</translation>
    </message>
    <message>
        <source>Busy, estimated</source>
        <translation>忙碌占比（估算）</translation>
    </message>
    <message>
        <source>C, by core</source>
        <translation>C 在各核间的划分</translation>
    </message>
    <message>
        <source>CANN&apos;s tiling breaks a rule of its own manual: {}</source>
        <translation>CANN 的分块违反了其手册的一条规则：{}</translation>
    </message>
    <message>
        <source>Columns of B that are packed at once</source>
        <translation>一次打包的 B 的列数</translation>
    </message>
    <message>
        <source>Columns of C in one Mmad</source>
        <translation>一次 Mmad 中 C 的列数</translation>
    </message>
    <message>
        <source>Columns of C in one core&apos;s part</source>
        <translation>单核部分中 C 的列数</translation>
    </message>
    <message>
        <source>Core</source>
        <translation>核</translation>
    </message>
    <message>
        <source>Could save</source>
        <translation>可节省</translation>
    </message>
    <message>
        <source>Crashed on {}</source>
        <translation>在 {} 上崩溃</translation>
    </message>
    <message>
        <source>Cube</source>
        <translation>Cube</translation>
    </message>
    <message>
        <source>Each default against its best</source>
        <translation>各默认配置与其最佳配置</translation>
    </message>
    <message>
        <source>Elements of K in one Mmad</source>
        <translation>一次 Mmad 中 K 的元素数</translation>
    </message>
    <message>
        <source>Elements of K that are packed at once</source>
        <translation>一次打包的 K 的元素数</translation>
    </message>
    <message>
        <source>Estimated share</source>
        <translation>估算占比</translation>
    </message>
    <message>
        <source>Estimated time, of the default&apos;s</source>
        <translation>估算耗时（相对默认）</translation>
    </message>
    <message>
        <source>Estimated us</source>
        <translation>估算 us</translation>
    </message>
    <message>
        <source>Failed on {}</source>
        <translation>在 {} 上失败</translation>
    </message>
    <message>
        <source>Fixpipe, copy out</source>
        <translation>Fixpipe，拷出</translation>
    </message>
    <message>
        <source>For optiling::{}, in an operator project&apos;s tiling function</source>
        <translation>用于算子工程分块函数中的 optiling::{}</translation>
    </message>
    <message>
        <source>For the plain {} that a kernel takes</source>
        <translation>用于核函数接收的普通 {}</translation>
    </message>
    <message>
        <source>For {}, try {}: an estimated {} in place of {}.</source>
        <translation>对于 {}，可尝试 {}：估算为 {}，原为 {}。</translation>
    </message>
    <message>
        <source>HBM, of the chip</source>
        <translation>HBM（整个芯片）</translation>
    </message>
    <message>
        <source>How busy the cores are, estimated</source>
        <translation>各核忙碌程度（估算）</translation>
    </message>
    <message>
        <source>How busy the pipes are, estimated</source>
        <translation>各流水线忙碌程度（估算）</translation>
    </message>
    <message>
        <source>It is not ranked, because of {}</source>
        <translation>不参与排序，原因是{}</translation>
    </message>
    <message>
        <source>K makes {} tiles of A and {} of B, but one count must divide the other</source>
        <translation>K 把 A 分成 {} 块、把 B 分成 {} 块，但其中一个数必须整除另一个</translation>
    </message>
    <message>
        <source>L1 can feed no block of this part at the cube&apos;s pace; this reads the least, and then does the most at once</source>
        <translation>L1 无法按 Cube 的速度供给此部分的任何块；这一选择读取最少，其次单次计算最多</translation>
    </message>
    <message>
        <source>L1 must hold one or two whole tiles of A, and of B</source>
        <translation>L1 必须能容纳 A 和 B 各一个或两个完整分块</translation>
    </message>
    <message>
        <source>MTE1, load to L0</source>
        <translation>MTE1，载入 L0</translation>
    </message>
    <message>
        <source>MTE2, copy in</source>
        <translation>MTE2，拷入</translation>
    </message>
    <message>
        <source>MTE3, copy out</source>
        <translation>MTE3，拷出</translation>
    </message>
    <message>
        <source>MatMul has no CUDA kernel; run it on the CPU, the emulator or a 910B</source>
        <translation>MatMul 没有 CUDA 核函数；请在 CPU、仿真器或 910B 上运行</translation>
    </message>
    <message>
        <source>MatMul is planned for the cube unit of a 910B, and that of {} differs; try {} {}</source>
        <translation>MatMul 针对 910B 的 Cube 单元规划，而 {} 的 Cube 单元不同；请尝试 {} {}</translation>
    </message>
    <message>
        <source>MatMul takes float16, bfloat16, float32 or int8, not {}</source>
        <translation>MatMul 接受 float16、bfloat16、float32 或 int8，不接受 {}</translation>
    </message>
    <message>
        <source>MatMul takes sizes up to {}, and tensors of up to {} elements</source>
        <translation>MatMul 接受的尺寸最大为 {}，张量最多 {} 个元素</translation>
    </message>
    <message>
        <source>Most cube cores to use</source>
        <translation>最多使用的 Cube 核数</translation>
    </message>
    <message>
        <source>Not supported on {}</source>
        <translation>{} 不支持</translation>
    </message>
    <message>
        <source>On published times, the model&apos;s error is {} at the median and {} at the 90th percentile</source>
        <translation>对照已发表的耗时，模型误差中位数为 {}，第 90 百分位为 {}</translation>
    </message>
    <message>
        <source>One of {} matrices of C, by core</source>
        <translation>C 的 {} 个矩阵之一在各核间的划分</translation>
    </message>
    <message>
        <source>Passed on {}</source>
        <translation>在 {} 上通过</translation>
    </message>
    <message>
        <source>Passed on {}: {}, estimated</source>
        <translation>在 {} 上通过：{}（估算）</translation>
    </message>
    <message>
        <source>Passed on {}: {}, measured</source>
        <translation>在 {} 上通过：{}（实测）</translation>
    </message>
    <message>
        <source>Pin to compare</source>
        <translation>固定以便比较</translation>
    </message>
    <message>
        <source>Pipe</source>
        <translation>流水线</translation>
    </message>
    <message>
        <source>Rows of A that are widened or transposed at once</source>
        <translation>一次扩宽或转置的 A 的行数</translation>
    </message>
    <message>
        <source>Rows of C in one Mmad</source>
        <translation>一次 Mmad 中 C 的行数</translation>
    </message>
    <message>
        <source>Rows of C in one core&apos;s part</source>
        <translation>单核部分中 C 的行数</translation>
    </message>
    <message>
        <source>SIMT code, for which the model has no rule</source>
        <translation>SIMT 代码，模型对此没有规则</translation>
    </message>
    <message>
        <source>Scalar</source>
        <translation>标量</translation>
    </message>
    <message>
        <source>Screening, estimated by {}</source>
        <translation>初筛，由 {} 估算</translation>
    </message>
    <message>
        <source>Show all the time</source>
        <translation>显示全部时间</translation>
    </message>
    <message>
        <source>Source of the call</source>
        <translation>调用的源码</translation>
    </message>
    <message>
        <source>Source of the verdict</source>
        <translation>结论对应的源码</translation>
    </message>
    <message>
        <source>TCubeTiling has no integer named {}</source>
        <translation>TCubeTiling 没有名为 {} 的整数</translation>
    </message>
    <message>
        <source>The base blocks of core 0, in their order</source>
        <translation>核 0 的基本块及其顺序</translation>
    </message>
    <message>
        <source>The model was not fitted to this chip</source>
        <translation>模型未针对此芯片拟合</translation>
    </message>
    <message>
        <source>The rest</source>
        <translation>其余</translation>
    </message>
    <message>
        <source>These calls have no published cost, and borrow that of others: {}</source>
        <translation>这些调用没有已发表的开销，借用了其他调用的开销：{}</translation>
    </message>
    <message>
        <source>This is the operator&apos;s own model, which only ranks tilings; the pipes are a picture</source>
        <translation>这是算子自己的模型，只用于给分块排序；流水线仅为示意</translation>
    </message>
    <message>
        <source>Tilings</source>
        <translation>切分</translation>
    </message>
    <message>
        <source>Time, us</source>
        <translation>耗时（us）</translation>
    </message>
    <message>
        <source>Timed out on {}</source>
        <translation>在 {} 上超时</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Up to the finding: {} {}</source>
        <translation>到发现问题为止：{} {}</translation>
    </message>
    <message>
        <source>Vector</source>
        <translation>向量</translation>
    </message>
    <message>
        <source>Verdict card</source>
        <translation>结论卡片</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>With {}.</source>
        <translation>使用 {}。</translation>
    </message>
    <message>
        <source>Worth measuring</source>
        <translation>值得实测</translation>
    </message>
    <message>
        <source>Wrong result on {}</source>
        <translation>在 {} 上结果错误</translation>
    </message>
    <message>
        <source>a base block is 2048 long at most</source>
        <translation>基本块的边长最大为 2048</translation>
    </message>
    <message>
        <source>a base block is made of whole fractals</source>
        <translation>基本块由完整的分形组成</translation>
    </message>
    <message>
        <source>a bias has elements of 2 or 4 bytes</source>
        <translation>偏置的元素为 2 或 4 字节</translation>
    </message>
    <message>
        <source>a block of B must fit in the L2 cache, but it takes {} B, and {} has {} B</source>
        <translation>B 的一个块必须放得进 L2 缓存，但它需要 {} B，而 {} 只有 {} B</translation>
    </message>
    <message>
        <source>a cold L2</source>
        <translation>L2 为冷</translation>
    </message>
    <message>
        <source>a size of MatMul is 0</source>
        <translation>MatMul 的某个尺寸为 0</translation>
    </message>
    <message>
        <source>a size of MatMul is negative</source>
        <translation>MatMul 的某个尺寸为负</translation>
    </message>
    <message>
        <source>a tie, estimated</source>
        <translation>持平（估算）</translation>
    </message>
    <message>
        <source>a warm L2</source>
        <translation>L2 为热</translation>
    </message>
    <message>
        <source>across C first, which reuses what L1 holds of A</source>
        <translation>先沿 C 横向，以复用 L1 中的 A</translation>
    </message>
    <message>
        <source>add a row of N values</source>
        <translation>加上一行 N 个值</translation>
    </message>
    <message>
        <source>addresses that all cores read, which can take twice as long as the model says</source>
        <translation>所有核都读取的地址，其耗时可达模型估算的两倍</translation>
    </message>
    <message>
        <source>all that the part needs of A and B fits in L1</source>
        <translation>该部分所需的 A 和 B 全都放得进 L1</translation>
    </message>
    <message>
        <source>arithmetic</source>
        <translation>算力</translation>
    </message>
    <message>
        <source>atomic writes, which the model takes to be free</source>
        <translation>原子写，模型认为它没有开销</translation>
    </message>
    <message>
        <source>base_k must be a multiple of {} for these operands</source>
        <translation>对这些操作数，base_k 必须是 {} 的倍数</translation>
    </message>
    <message>
        <source>block of {} × {}</source>
        <translation>{} × {} 的块</translation>
    </message>
    <message>
        <source>block {}</source>
        <translation>块 {}</translation>
    </message>
    <message>
        <source>ceil({} / {}) * ceil({} / {})</source>
        <translation>ceil({} / {}) * ceil({} / {})</translation>
    </message>
    <message>
        <source>chosen with baseM</source>
        <translation>与 baseM 一同选定</translation>
    </message>
    <message>
        <source>chosen with singleCoreM</source>
        <translation>与 singleCoreM 一同选定</translation>
    </message>
    <message>
        <source>chosen with stepM</source>
        <translation>与 stepM 一同选定</translation>
    </message>
    <message>
        <source>cores divide the columns first, so that each packs its own of B</source>
        <translation>各核先按列划分，使每个核打包自己那部分 B</translation>
    </message>
    <message>
        <source>dim is from 1 to 65535</source>
        <translation>dim 的范围是 1 到 65535</translation>
    </message>
    <message>
        <source>down C first, which reuses what L1 holds of B</source>
        <translation>先沿 C 向下，以复用 L1 中的 B</translation>
    </message>
    <message>
        <source>each part of C needs a core, but there are {} × {} parts and {} cores</source>
        <translation>C 的每个部分都需要一个核，但有 {} × {} 个部分，只有 {} 个核</translation>
    </message>
    <message>
        <source>elements of C</source>
        <translation>C 的元素</translation>
    </message>
    <message>
        <source>estimated {}</source>
        <translation>估算 {}</translation>
    </message>
    <message>
        <source>estimated {}x</source>
        <translation>估算 {}x</translation>
    </message>
    <message>
        <source>estimated µs</source>
        <translation>估算 µs</translation>
    </message>
    <message>
        <source>estimated µs; calls after the first {} are left out</source>
        <translation>估算 µs；前 {} 次之后的调用已省略</translation>
    </message>
    <message>
        <source>how many products there are; 1 by default</source>
        <translation>乘积的个数；默认为 1</translation>
    </message>
    <message>
        <source>lowered, since float32 is padded in L1</source>
        <translation>已调低，因为 float32 在 L1 中有填充</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>no base block suits a core&apos;s part</source>
        <translation>没有适合单核部分的基本块</translation>
    </message>
    <message>
        <source>not ranked</source>
        <translation>未排序</translation>
    </message>
    <message>
        <source>of the blocks that L1 can feed at the cube&apos;s pace, this reads the least, and then does the most at once</source>
        <translation>在 L1 能按 Cube 速度供给的块中，这一选择读取最少，其次单次计算最多</translation>
    </message>
    <message>
        <source>of the grids on {} cores that keep rows long, {} × {} needs the fewest base blocks on a core, about {}</source>
        <translation>在 {} 个核上保持长行的网格中，{} × {} 使单核的基本块最少，约 {} 个</translation>
    </message>
    <message>
        <source>one core takes all of C</source>
        <translation>一个核处理整个 C</translation>
    </message>
    <message>
        <source>only the emulator makes a timeline; add {} ascend_emu</source>
        <translation>只有仿真器会生成时间线；请加上 {} ascend_emu</translation>
    </message>
    <message>
        <source>part of {} × {}</source>
        <translation>{} × {} 的部分</translation>
    </message>
    <message>
        <source>published times of the vendor&apos;s kernel</source>
        <translation>已发表的厂商核函数耗时</translation>
    </message>
    <message>
        <source>rows that are no multiple of 32 B, which can take twice as long as the model says</source>
        <translation>长度不是 32 B 倍数的行，其耗时可达模型估算的两倍</translation>
    </message>
    <message>
        <source>set by the knobs</source>
        <translation>由参数设定</translation>
    </message>
    <message>
        <source>the base block does not fit in {}</source>
        <translation>基本块放不进 {}</translation>
    </message>
    <message>
        <source>the bias table</source>
        <translation>偏置表</translation>
    </message>
    <message>
        <source>the blocks run in {} waves, and each must be started; launch one block for each core, and loop inside it</source>
        <translation>各块分 {} 轮运行，每块都要启动；请为每个核启动一个块，并在块内循环</translation>
    </message>
    <message>
        <source>the buffers must fit in {}, but {} = {} B, and {} has {} B</source>
        <translation>缓冲区必须放得进 {}，但 {} = {} B，而 {} 只有 {} B</translation>
    </message>
    <message>
        <source>the clock of {} is not known, so nothing is estimated</source>
        <translation>{} 的时钟频率未知，因此不作估算</translation>
    </message>
    <message>
        <source>the columns of B and of C</source>
        <translation>B 和 C 的列数</translation>
    </message>
    <message>
        <source>the cores wait for the busiest, which works {}% longer than their mean; share the work more evenly</source>
        <translation>各核都在等最忙的核，它比平均多工作 {}%；请更均匀地分配工作</translation>
    </message>
    <message>
        <source>the cube unit, whose timeline is only a picture</source>
        <translation>Cube 单元，其时间线仅为示意</translation>
    </message>
    <message>
        <source>the emulator gives no estimate</source>
        <translation>仿真器未给出估算</translation>
    </message>
    <message>
        <source>the finding at {}</source>
        <translation>{} 处发现的问题</translation>
    </message>
    <message>
        <source>the host has no L1 of its own to fill</source>
        <translation>主机没有需要自行填充的 L1</translation>
    </message>
    <message>
        <source>the length of each sum</source>
        <translation>每次求和的长度</translation>
    </message>
    <message>
        <source>the matrices are too small to share</source>
        <translation>矩阵太小，不值得分给多个核</translation>
    </message>
    <message>
        <source>the model of {}</source>
        <translation>{} 的模型</translation>
    </message>
    <message>
        <source>the operands of {} fall into the same banks of UB; put two sources 256 B apart modulo 512, and use odd block strides</source>
        <translation>{} 的操作数落在 UB 的相同 bank；请让两个源地址模 512 相差 256 B，并使用奇数块步长</translation>
    </message>
    <message>
        <source>the part&apos;s columns of B stay in L1, and A streams past them</source>
        <translation>该部分所需的 B 的列驻留在 L1，A 从旁流过</translation>
    </message>
    <message>
        <source>the part&apos;s rows of A stay in L1, and B streams past them</source>
        <translation>该部分所需的 A 的行驻留在 L1，B 从旁流过</translation>
    </message>
    <message>
        <source>the pipes take turns, and {} waits longest; use two buffers and several tiles, so that copies run beside the arithmetic</source>
        <translation>各流水线轮流工作，{} 等待最久；请使用两个缓冲区和多个分块，使拷贝与计算并行</translation>
    </message>
    <message>
        <source>the rows of A and of C</source>
        <translation>A 和 C 的行数</translation>
    </message>
    <message>
        <source>the run gave no timeline, so {} is not written</source>
        <translation>此次运行没有给出时间线，因此未写入 {}</translation>
    </message>
    <message>
        <source>the scalar unit reads or writes {} elements one by one; use a vector call</source>
        <translation>标量单元逐个读写了 {} 个元素；请改用向量调用</translation>
    </message>
    <message>
        <source>the shapes [{}] and [{}] give no product of the shape [{}]</source>
        <translation>形状 [{}] 和 [{}] 得不到形状为 [{}] 的乘积</translation>
    </message>
    <message>
        <source>the tiles do not fit in L1</source>
        <translation>分块放不进 L1</translation>
    </message>
    <message>
        <source>the tiles of A and B, and the bias</source>
        <translation>A 和 B 的分块，以及偏置</translation>
    </message>
    <message>
        <source>the trace has only the first {} calls</source>
        <translation>跟踪文件只含前 {} 次调用</translation>
    </message>
    <message>
        <source>what a core packs into its L2 cache at once</source>
        <translation>一个核一次打包进其 L2 缓存的数据</translation>
    </message>
    <message>
        <source>{} Plans are correct, and are ranked by estimates, whose median error is {}. A gap under {} is a tie</source>
        <translation>{} 个方案正确，按估算排序，估算误差中位数为 {}。差距小于 {} 视为持平</translation>
    </message>
    <message>
        <source>{} Plans of {} are correct. They are not ranked, because of {}</source>
        <translation>{} 个方案正确，共 {} 个。它们不参与排序，原因是{}</translation>
    </message>
    <message>
        <source>{} accesses</source>
        <translation>{} 次访问</translation>
    </message>
    <message>
        <source>{} buffers * {} * {} steps</source>
        <translation>{} 个缓冲区 * {} * {} 步</translation>
    </message>
    <message>
        <source>{} calls; zoom in to see them</source>
        <translation>{} 次调用；放大后可见</translation>
    </message>
    <message>
        <source>{} cores are idle; launch more blocks</source>
        <translation>{} 个核空闲；请启动更多块</translation>
    </message>
    <message>
        <source>{} moves only {} B at a time; make the tiles larger, towards 16 KiB</source>
        <translation>{} 每次只搬运 {} B；请加大分块，使其接近 16 KiB</translation>
    </message>
    <message>
        <source>{} moves rows of only {} B; make them longer, or join those that lie side by side</source>
        <translation>{} 搬运的行只有 {} B；请加长这些行，或合并相邻的行</translation>
    </message>
    <message>
        <source>{} must be 1 unless {} blocks span all of K</source>
        <translation>{} 必须为 1，除非 {} 个块覆盖整个 K</translation>
    </message>
    <message>
        <source>{} of the {} elements of K in one copy</source>
        <translation>一次拷贝 K 的 {} 个元素，共 {} 个</translation>
    </message>
    <message>
        <source>{} on {}, computed</source>
        <translation>{}，在 {} 上（计算所得）</translation>
    </message>
    <message>
        <source>{} repeats</source>
        <translation>{} 次重复</translation>
    </message>
    <message>
        <source>{} runs only {} repeats at a time, so its latency counts most; give one call several rows</source>
        <translation>{} 每次只运行 {} 次重复，因此延迟占主导；请让一次调用处理多行</translation>
    </message>
    <message>
        <source>{} starts its rows inside 512 B lines, and so pays for {}% more than it moves; align them</source>
        <translation>{} 的行起始于 512 B 缓存行内部，因此比实际搬运量多付出 {}%；请对齐这些行</translation>
    </message>
    <message>
        <source>{} takes one number</source>
        <translation>{} 只接受一个数</translation>
    </message>
    <message>
        <source>{} waits for another pipe {} times, and all pipes wait with it; keep the value in a tensor, or read many at once</source>
        <translation>{} 等待另一条流水线 {} 次，所有流水线随之等待；请把该值留在张量中，或一次读取多个</translation>
    </message>
    <message>
        <source>{} {}: {}, {} ns</source>
        <translation>{} {}：{}，{} ns</translation>
    </message>
    <message>
        <source>{}, estimated: {} {}</source>
        <translation>{}（估算）：{} {}</translation>
    </message>
    <message>
        <source>{}x, estimated</source>
        <translation>{}x（估算）</translation>
    </message>
    <message>
        <source>A is stored as K by M</source>
        <translation>A 按 K × M 存放</translation>
    </message>
    <message>
        <source>B is stored as N by K</source>
        <translation>B 按 N × K 存放</translation>
    </message>
    <message>
        <source>A GE graph ({})</source>
        <translation>GE 图（{}）</translation>
    </message>
    <message>
        <source>A static model was written, with these rewrites: {}.</source>
        <translation>已写出静态模型，所用改写：{}。</translation>
    </message>
    <message>
        <source>A static model was written.</source>
        <translation>已写出静态模型。</translation>
    </message>
    <message>
        <source>A threshold of -1 makes every node dynamic.</source>
        <translation>阈值为 -1 时所有节点都是动态的。</translation>
    </message>
    <message>
        <source>Activity</source>
        <translation>当前任务</translation>
    </message>
    <message>
        <source>Appendix</source>
        <translation>附录</translation>
    </message>
    <message>
        <source>Choose a file</source>
        <translation>选择文件</translation>
    </message>
    <message>
        <source>Computed from the log of requests</source>
        <translation>根据请求日志计算</translation>
    </message>
    <message>
        <source>Cut strip</source>
        <translation>切分条</translation>
    </message>
    <message>
        <source>Dynamic nodes</source>
        <translation>动态节点</translation>
    </message>
    <message>
        <source>Each cluster&apos;s time, imported</source>
        <translation>各簇的耗时（导入）</translation>
    </message>
    <message>
        <source>Every trial, each on the device that is named</source>
        <translation>全部试验，均在所列设备上</translation>
    </message>
    <message>
        <source>Fewest nodes of a static graph</source>
        <translation>静态图的最少节点数</translation>
    </message>
    <message>
        <source>Free sizes: {}</source>
        <translation>自由尺寸：{}</translation>
    </message>
    <message>
        <source>Inputs: {}</source>
        <translation>输入：{}</translation>
    </message>
    <message>
        <source>Knobs</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Left out: {}</source>
        <translation>已省略：{}</translation>
    </message>
    <message>
        <source>Merge static nodes first</source>
        <translation>先合并静态节点</translation>
    </message>
    <message>
        <source>Model name</source>
        <translation>模型名称</translation>
    </message>
    <message>
        <source>No shape or node is the cause. Select a dynamic node to see which option makes it so.</source>
        <translation>原因不在任何形状或节点。请选择一个动态节点，查看是哪个选项所致。</translation>
    </message>
    <message>
        <source>Node order</source>
        <translation>节点顺序</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>ONNX, opset {}</source>
        <translation>ONNX，opset {}</translation>
    </message>
    <message>
        <source>One graph, which GE does not cut</source>
        <translation>整张图，GE 不切分</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Operators that tile on the device</source>
        <translation>在设备上分块的算子</translation>
    </message>
    <message>
        <source>Outputs: {}</source>
        <translation>输出：{}</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>性能数据</translation>
    </message>
    <message>
        <source>Put memory first</source>
        <translation>内存优先</translation>
    </message>
    <message>
        <source>Restore the causes</source>
        <translation>恢复这些原因</translation>
    </message>
    <message>
        <source>Rewrite or split at {}</source>
        <translation>在 {} 处改写或拆分</translation>
    </message>
    <message>
        <source>Run all on the host</source>
        <translation>全部在主机上运行</translation>
    </message>
    <message>
        <source>S is static and D is dynamic. A seam has its cause, and the bytes that cross it.</source>
        <translation>S 表示静态，D 表示动态。接缝处标有其原因和穿过的字节数。</translation>
    </message>
    <message>
        <source>Set {}</source>
        <translation>设置 {}</translation>
    </message>
    <message>
        <source>Set {}, and rewrite or split at {}</source>
        <translation>设置 {}，并在 {} 处改写或拆分</translation>
    </message>
    <message>
        <source>Shares of the time</source>
        <translation>耗时占比</translation>
    </message>
    <message>
        <source>Static, by nodes</source>
        <translation>静态占比（按节点）</translation>
    </message>
    <message>
        <source>Static, by work</source>
        <translation>静态占比（按计算量）</translation>
    </message>
    <message>
        <source>The best trials of each device, with the knobs in which they differ</source>
        <translation>各设备上最好的试验，及其互不相同的参数</translation>
    </message>
    <message>
        <source>The clusters in their order, as wide as their imported time</source>
        <translation>按顺序排列的簇，宽度表示导入的耗时</translation>
    </message>
    <message>
        <source>The clusters in their order, as wide as their nodes</source>
        <translation>按顺序排列的簇，宽度表示节点数</translation>
    </message>
    <message>
        <source>The cut</source>
        <translation>切分</translation>
    </message>
    <message>
        <source>The whole model is static.</source>
        <translation>整个模型都是静态的。</translation>
    </message>
    <message>
        <source>This work has no run of its own. The database has {} earlier trials of its workloads.</source>
        <translation>这项工作本身没有运行记录。数据库中有其负载的 {} 次早先试验。</translation>
    </message>
    <message>
        <source>Tile this node</source>
        <translation>为此节点分块</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Training mode</source>
        <translation>训练模式</translation>
    </message>
    <message>
        <source>Try</source>
        <translation>尝试</translation>
    </message>
    <message>
        <source>Try the best remedy</source>
        <translation>尝试最佳措施</translation>
    </message>
    <message>
        <source>Try the nearest value</source>
        <translation>尝试最接近的值</translation>
    </message>
    <message>
        <source>Where the time goes, imported</source>
        <translation>时间花在哪里（导入）</translation>
    </message>
    <message>
        <source>Written on {}, for {}.</source>
        <translation>写于 {}，面向 {}。</translation>
    </message>
    <message>
        <source>Written on {}.</source>
        <translation>写于 {}。</translation>
    </message>
    <message>
        <source>in subgraphs that GE does not cut</source>
        <translation>位于 GE 不切分的子图中</translation>
    </message>
    <message>
        <source>the input dimensions {} are free</source>
        <translation>输入维度 {} 是自由的</translation>
    </message>
    <message>
        <source>{} free</source>
        <translation>{} 自由</translation>
    </message>
    <message>
        <source>{} fully loaded</source>
        <translation>{} 个满载</translation>
    </message>
    <message>
        <source>{} of its {} nodes shown</source>
        <translation>显示 {} 个节点，共 {} 个</translation>
    </message>
    <message>
        <source>{} of the nodes and {} of the work static</source>
        <translation>{} 的节点和 {} 的计算量为静态</translation>
    </message>
    <message>
        <source>{} partly loaded</source>
        <translation>{} 个部分负载</translation>
    </message>
    <message>
        <source>{} static and {} dynamic nodes</source>
        <translation>{} 个静态节点，{} 个动态节点</translation>
    </message>
    <message>
        <source>{} static by nodes, and {} by work</source>
        <translation>按节点 {} 为静态，按计算量 {}</translation>
    </message>
    <message>
        <source>{} taken as rewritten</source>
        <translation>{} 视为已改写</translation>
    </message>
    <message>
        <source>{} ±{}%, estimated</source>
        <translation>{} ±{}%（估算）</translation>
    </message>
    <message>
        <source>{} → {} static</source>
        <translation>静态占比 {} → {}</translation>
    </message>
    <message>
        <source>{}, measured</source>
        <translation>{}（实测）</translation>
    </message>
    <message>
        <source>{}, with {}</source>
        <translation>{}，设置为 {}</translation>
    </message>
    <message>
        <source>{}, with {} parameters</source>
        <translation>{}，{} 个参数</translation>
    </message>
    <message>
        <source>{}. Dynamic because of {}</source>
        <translation>{}。动态的原因是 {}</translation>
    </message>
    <message>
        <source>{}: {} dynamic nodes, which take about {} from other clusters</source>
        <translation>{}：{} 个动态节点，从其他簇接收约 {}</translation>
    </message>
    <message>
        <source>{}: {} more nodes turn static</source>
        <translation>{}：再有 {} 个节点变为静态</translation>
    </message>
    <message>
        <source>{}: {} static nodes, which take about {} from other clusters</source>
        <translation>{}：{} 个静态节点，从其他簇接收约 {}</translation>
    </message>
    <message>
        <source>NetOutput</source>
        <translation>NetOutput</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>bytes</source>
        <translation>字节</translation>
    </message>
    <message>
        <source>a size for {}</source>
        <translation>{} 的尺寸</translation>
    </message>
    <message>
        <source>{} taken as fixed</source>
        <translation>{} 视为已固定</translation>
    </message>
    <message>
        <source>Estimated host time for each run, in µs, by threshold and node order</source>
        <translation>每次运行的估算主机耗时（µs），按阈值和节点顺序</translation>
    </message>
    <message>
        <source>The record of {} is long. The HTML report has it.</source>
        <translation>{} 的记录较长，见 HTML 报告。</translation>
    </message>
    <message>
        <source>{}, in {} copies; {} vector elements</source>
        <translation>{}，共 {} 次拷贝；{} 个向量元素</translation>
    </message>
    <message>
        <source>The requests, each under the smallest gear that holds it</source>
        <translation>各请求，均位于能容纳它的最小档位之下</translation>
    </message>
    <message>
        <source>{}: {} requests</source>
        <translation>{}：{} 个请求</translation>
    </message>
    <message>
        <source>An example of its workloads</source>
        <translation>负载示例</translation>
    </message>
    <message>
        <source>Bandwidth: {} in and out at {}, estimated</source>
        <translation>带宽：读写 {}，{}（估算）</translation>
    </message>
    <message>
        <source>Bandwidth: {} in and out at {}, measured</source>
        <translation>带宽：读写 {}，{}（实测）</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Boundary</source>
        <translation>边界</translation>
    </message>
    <message>
        <source>Clusters in order</source>
        <translation>按顺序排列的簇</translation>
    </message>
    <message>
        <source>Compile with {}: the estimated host time of a run goes from {} to {}.</source>
        <translation>使用{}编译：每次运行的估算主机时间从 {} 变为 {}。</translation>
    </message>
    <message>
        <source>Estimated</source>
        <translation>估算</translation>
    </message>
    <message>
        <source>Estimated for the vendor&apos;s kernel on {}: {}, bound by {}, at {} of the peak. On published times the error is {} at the median and {} at the 90th percentile</source>
        <translation>厂商核函数在 {} 上的估算：{}，受限于{}，达到峰值的 {}。在公开数据上，误差中位数为 {}，第 90 百分位为 {}</translation>
    </message>
    <message>
        <source>Estimated for {}, with no fusion: {} of {} can be tuned</source>
        <translation>针对 {} 的估算（不含融合）：{}（共 {}）可调优</translation>
    </message>
    <message>
        <source>Estimated: t = {} µs + {} µs * blocks + bytes / min({} GB/s, {} GB/s * blocks). Fitted to {} kernels; cross-validated error {} at the median and {} at the 90th percentile</source>
        <translation>估算：t = {} µs + {} µs * 块数 + 字节数 / min({} GB/s, {} GB/s * 块数)。拟合自 {} 个核函数；交叉验证误差中位数为 {}，第 90 百分位为 {}</translation>
    </message>
    <message>
        <source>Estimated: {} with {}. The busiest pipe is {}</source>
        <translation>估算：{}（{}）。最忙的流水线是 {}</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Host time, estimated</source>
        <translation>主机时间（估算）</translation>
    </message>
    <message>
        <source>Imported</source>
        <translation>导入的时间</translation>
    </message>
    <message>
        <source>Imported {} rows, of {} in all</source>
        <translation>已导入 {} 行，共 {}</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Nearest tiling</source>
        <translation>最接近的分块</translation>
    </message>
    <message>
        <source>Outline</source>
        <translation>大纲</translation>
    </message>
    <message>
        <source>Select a node that is marked as tunable, choose one of the model&apos;s workloads, or start from an example.</source>
        <translation>请选择标记为可调优的节点或模型的某个负载，也可以从示例开始。</translation>
    </message>
    <message>
        <source>Shares of the causes</source>
        <translation>各原因的占比</translation>
    </message>
    <message>
        <source>Show the node</source>
        <translation>显示该节点</translation>
    </message>
    <message>
        <source>The estimate charges {} µs for a dynamic node and {} µs for a static cluster, as fitted to {} stored runs.</source>
        <translation>该估算按每个动态节点 {} µs、每个静态簇 {} µs 计算，拟合自 {} 次已保存的运行。</translation>
    </message>
    <message>
        <source>The outputs that are copied together, by our rules and not CANN&apos;s</source>
        <translation>一起复制的输出（按我们的规则，而非 CANN 的）</translation>
    </message>
    <message>
        <source>The share of the dynamic nodes that each cause affects</source>
        <translation>各原因影响的动态节点占比</translation>
    </message>
    <message>
        <source>The tasks in the file&apos;s order, each after its wait, imported</source>
        <translation>按文件顺序排列的任务，各自位于其等待之后（导入）</translation>
    </message>
    <message>
        <source>Try the nearest size</source>
        <translation>试试最接近的大小</translation>
    </message>
    <message>
        <source>Vendor</source>
        <translation>厂商</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Warning: {}.</source>
        <translation>警告：{}。</translation>
    </message>
    <message>
        <source>When each kind of core works, imported</source>
        <translation>各类核的工作时段（导入）</translation>
    </message>
    <message>
        <source>estimated at {} µs, and measured at {} µs: the error is {}</source>
        <translation>估算为 {} µs，实测为 {} µs：误差为 {}</translation>
    </message>
    <message>
        <source>estimated at {} µs; this device gives no times</source>
        <translation>估算为 {} µs；此设备不提供时间</translation>
    </message>
    <message>
        <source>free {}</source>
        <translation>空闲 {}</translation>
    </message>
    <message>
        <source>it has slowed down on {}, from {} to {} µs</source>
        <translation>在 {} 上变慢了，从 {} 变为 {} µs</translation>
    </message>
    <message>
        <source>its estimate has risen from {} to {} µs</source>
        <translation>估算时间从 {} 升至 {} µs</translation>
    </message>
    <message>
        <source>outputs {} to {} share a group that is over its limit, because neighbouring groups merge, as in CANN&apos;s Concat</source>
        <translation>输出 {} 至 {} 所在的组超出了上限，因为相邻的组会合并，与 CANN 的 Concat 相同</translation>
    </message>
    <message>
        <source>right; estimated at {} µs</source>
        <translation>正确；估算为 {} µs</translation>
    </message>
    <message>
        <source>right; {} µs, measured on {}</source>
        <translation>正确；{} µs，在 {} 上实测</translation>
    </message>
    <message>
        <source>the compiler&apos;s {}</source>
        <translation>编译器保留 {}</translation>
    </message>
    <message>
        <source>up to {}, imported</source>
        <translation>至多 {}（导入）</translation>
    </message>
    <message>
        <source>{} B too much</source>
        <translation>超出 {} B</translation>
    </message>
    <message>
        <source>{} nodes</source>
        <translation>{} 个节点</translation>
    </message>
    <message>
        <source>{} nodes shown, {} hidden</source>
        <translation>显示 {} 个节点，隐藏 {} 个</translation>
    </message>
    <message>
        <source>{} of one core: {} of {}</source>
        <translation>单核的 {}：{} / {}</translation>
    </message>
    <message>
        <source>{} takes {}, measured on {}</source>
        <translation>{} 耗时 {}，在 {} 上实测</translation>
    </message>
    <message>
        <source>{} tasks from {} on: {}</source>
        <translation>{} 个任务（从 {} 起）：{}</translation>
    </message>
    <message>
        <source>{} too much</source>
        <translation>超出 {}</translation>
    </message>
    <message>
        <source>{} µs, measured on {}</source>
        <translation>{} µs，在 {} 上实测</translation>
    </message>
    <message>
        <source>{}, imported</source>
        <translation>{}（导入）</translation>
    </message>
    <message>
        <source>{}. That is {}% of the {} that the model takes for this chip&apos;s HBM</source>
        <translation>{}。达到 {}%，基准是模型为此芯片 HBM 采用的 {}</translation>
    </message>
    <message>
        <source>{}: {} of {}</source>
        <translation>{}：{} / {}</translation>
    </message>
    <message>
        <source>Cut with {}.</source>
        <translation>使用{}切分。</translation>
    </message>
    <message>
        <source>On the command line: {}</source>
        <translation>命令行写法：{}</translation>
    </message>
    <message>
        <source>1 node</source>
        <translation>1 个节点</translation>
    </message>
    <message>
        <source>When the pipes of core {} work, estimated for {}</source>
        <translation>核 {} 各流水线的工作时段（针对 {} 的估算）</translation>
    </message>
    <message>
        <source>{}. That is above the {} of this chip&apos;s HBM, since L2 serves a part</source>
        <translation>{}。高于此芯片 HBM 的 {}，因为部分数据由 L2 承担</translation>
    </message>
    <message>
        <source>the timeline of {}, which runs differently now</source>
        <translation>{} 的时间线，其运行结果已有变化</translation>
    </message>
    <message>
        <source>the timeline of {}, whose code is not trusted</source>
        <translation>{} 的时间线，其代码未被信任</translation>
    </message>
</context>
<context>
    <name>ProfilePage</name>
    <message>
        <source>Import a profile…</source>
        <translation>导入性能数据…</translation>
    </message>
    <message>
        <source>Click a workload to tile it</source>
        <translation>点击负载以查看其分块</translation>
    </message>
    <message>
        <source>Import an msprof file</source>
        <translation>导入 msprof 文件</translation>
    </message>
    <message>
        <source>Profile (*.csv *.csv.gz)</source>
        <translation>性能数据 (*.csv *.csv.gz)</translation>
    </message>
    <message>
        <source>Import op_summary or kernel_details from msprof, to see where an NPU spent its time.</source>
        <translation>导入 msprof 的 op_summary 或 kernel_details，查看 NPU 的时间花在何处。</translation>
    </message>
    <message>
        <source>Warning: %1</source>
        <translation>警告：%1</translation>
    </message>
    <message>
        <source>By type of operator</source>
        <translation>按算子类型</translation>
    </message>
    <message>
        <source>By cluster</source>
        <translation>按簇</translation>
    </message>
    <message>
        <source>The workloads that can be tuned</source>
        <translation>可调优的负载</translation>
    </message>
    <message>
        <source>The rows that are left over</source>
        <translation>剩余的行</translation>
    </message>
</context>
<context>
    <name>QObject</name>
    <message>
        <source>The database of trials.</source>
        <translation>试验数据库。</translation>
    </message>
    <message>
        <source>A graph, a folder of GE dumps, or a session.</source>
        <translation>图、GE 转储文件夹或会话。</translation>
    </message>
    <message>
        <source>Open a graph to see the shape of each tensor.</source>
        <translation>打开一张图以查看各张量的形状。</translation>
    </message>
    <message>
        <source>Choose Run → Time the model, or measure a cut of the sweep.</source>
        <translation>请选择“运行 → 测量模型”，或实测扫描中的某个切分。</translation>
    </message>
    <message>
        <source>No warnings.</source>
        <translation>没有警告。</translation>
    </message>
</context>
<context>
    <name>StagesPage</name>
    <message>
        <source>Open a folder of GE dumps, or one dump of it.</source>
        <translation>请打开 GE 转储文件夹或其中的一个转储。</translation>
    </message>
    <message>
        <source>Follow the selected node</source>
        <translation>追踪所选节点</translation>
    </message>
    <message>
        <source>Open this stage</source>
        <translation>打开此阶段</translation>
    </message>
</context>
<context>
    <name>StartPage</name>
    <message>
        <source>Unsaved work</source>
        <translation>未保存的工作</translation>
    </message>
    <message>
        <source>Recover the work of %1</source>
        <translation>恢复 %1 的工作</translation>
    </message>
    <message>
        <source>Recent files</source>
        <translation>最近的文件</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>A recommender model with two free dimensions</source>
        <translation>含两个未固定维度的推荐模型</translation>
    </message>
    <message>
        <source>A kernel of one&apos;s own: RMSNorm</source>
        <translation>自定义核函数：RMSNorm</translation>
    </message>
    <message>
        <source>Saved work on a speech model: a static version, a tuned MatMul and a timeline</source>
        <translation>语音模型上已保存的工作：静态版本、调优后的 MatMul 和时间线</translation>
    </message>
    <message>
        <source>A slow kernel, to make faster by its advice</source>
        <translation>一个较慢的核函数，可按建议加速</translation>
    </message>
    <message>
        <source>See why a model runs in dynamic pieces on an Ascend NPU, make it static, and tune its kernels.</source>
        <translation>了解模型为何在昇腾 NPU 上以动态片段运行，把它变为静态，并调优其核函数。</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>or drop an ONNX model, a GE dump, a kernel&apos;s manifest or saved work here</source>
        <translation>或把 ONNX 模型、GE dump、核函数清单或已保存的工作拖到这里</translation>
    </message>
</context>
<context>
    <name>StaticModelPage</name>
    <message>
        <source>Values, as sr=16000</source>
        <translation>值，如 sr=16000</translation>
    </message>
    <message>
        <source>Nodes to split at</source>
        <translation>在这些节点处拆分</translation>
    </message>
    <message>
        <source>Caps, as NODE=400</source>
        <translation>上限，如 NODE=400</translation>
    </message>
    <message>
        <source>Put a semicolon between two entries</source>
        <translation>多项之间用分号分隔</translation>
    </message>
    <message>
        <source>Open an ONNX model to make it static.</source>
        <translation>打开一个 ONNX 模型，将其变为静态。</translation>
    </message>
    <message>
        <source>This is a plan. It is verified when it is written.</source>
        <translation>这只是方案，写出时才会验证。</translation>
    </message>
    <message>
        <source>Write…</source>
        <translation>写出…</translation>
    </message>
    <message>
        <source>Time both</source>
        <translation>测量两者</translation>
    </message>
</context>
<context>
    <name>SweepPage</name>
    <message>
        <source>Every distinct cut over thresholds and sorts appears here.</source>
        <translation>各阈值和排序方式下不同的切分显示在此处。</translation>
    </message>
    <message>
        <source>Dynamic node</source>
        <translation>动态节点</translation>
    </message>
    <message>
        <source>Static cluster</source>
        <translation>静态簇</translation>
    </message>
    <message>
        <source> µs</source>
        <translation> µs</translation>
    </message>
</context>
<context>
    <name>TilingPage</name>
    <message>
        <source>Select a node, or type a workload: mean --shape 4096,768 --dtype float16</source>
        <translation>选择节点，或输入负载：mean --shape 4096,768 --dtype float16</translation>
    </message>
    <message>
        <source>Show the default tiling beside the edited one</source>
        <translation>在修改后的分块旁显示默认分块</translation>
    </message>
    <message>
        <source>Export the tiling record</source>
        <translation>导出 Tiling 数据</translation>
    </message>
    <message>
        <source>C++, JSON, bytes or a picture (*.h *.json *.bin *.svg)</source>
        <translation>C++、JSON、字节或图片 (*.h *.json *.bin *.svg)</translation>
    </message>
    <message>
        <source>Computed for %1.</source>
        <translation>针对 %1 的计算值。</translation>
    </message>
    <message>
        <source>Refused: %1</source>
        <translation>已拒绝：%1</translation>
    </message>
    <message>
        <source>Pin the default</source>
        <translation>固定默认配置</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Edited</source>
        <translation>修改后</translation>
    </message>
    <message>
        <source>What the kernel or its compiler printed in the last run</source>
        <translation>上次运行时核函数或其编译器打印的内容</translation>
    </message>
    <message>
        <source>With %1 = %2, it would be:</source>
        <translation>若 %1 = %2，则为：</translation>
    </message>
</context>
<context>
    <name>TimelinePage</name>
    <message>
        <source>Core </source>
        <translation>核 </translation>
    </message>
    <message>
        <source>Keep this timeline, to see the next run&apos;s beneath it</source>
        <translation>保留此时间线，以便在其下方查看下一次运行</translation>
    </message>
    <message>
        <source>The wheel zooms, dragging pans, and a click shows the line.</source>
        <translation>滚轮缩放，拖动平移，单击显示源码行。</translation>
    </message>
    <message>
        <source>All cores</source>
        <translation>全部核</translation>
    </message>
    <message>
        <source>Pin to compare</source>
        <translation>固定以便比较</translation>
    </message>
    <message>
        <source>Show all the time</source>
        <translation>显示全部时间</translation>
    </message>
    <message>
        <source>Choose the device ascend_emu and press Run, to see when each pipe works.</source>
        <translation>选择设备 ascend_emu 并按“运行”，即可查看各流水线何时工作。</translation>
    </message>
</context>
<context>
    <name>tilescope::ComparisonController</name>
    <message>
        <source>the pinned cut</source>
        <translation>固定的切分</translation>
    </message>
</context>
<context>
    <name>tilescope::Controller</name>
    <message>
        <source>Read %1 again</source>
        <translation>已重新读取 %1</translation>
    </message>
    <message>
        <source>setting</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Reading the file…</source>
        <translation>正在读取文件…</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>正在运行…</translation>
    </message>
    <message>
        <source>Writing and verifying…</source>
        <translation>正在写出并验证…</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Laying out…</source>
        <translation>正在布局…</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>正在处理…</translation>
    </message>
    <message>
        <source>No node matches.</source>
        <translation>没有匹配的节点。</translation>
    </message>
    <message>
        <source>One node matches.</source>
        <translation>有一个节点匹配。</translation>
    </message>
    <message>
        <source>%1 nodes match. Enter or F3 goes from one to the next.</source>
        <translation>有 %1 个节点匹配。按 Enter 或 F3 逐个查看。</translation>
    </message>
</context>
<context>
    <name>tilescope::DevicesDialog</name>
    <message>
        <source>No devices are listed.</source>
        <translation>没有列出设备。</translation>
    </message>
    <message>
        <source>Self-test</source>
        <translation>自检</translation>
    </message>
    <message>
        <source>Use this device</source>
        <translation>使用此设备</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>user@host, reached with your own ssh set-up; empty for this machine</source>
        <translation>user@host，使用您自己的 ssh 配置；留空表示本机</translation>
    </message>
    <message>
        <source>A self-test&apos;s report appears here, ready for a bug report.</source>
        <translation>自检报告显示在此处，可直接用于问题反馈。</translation>
    </message>
    <message>
        <source>List devices</source>
        <translation>列出设备</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Testing…</source>
        <translation>正在测试…</translation>
    </message>
    <message>
        <source>Asking…</source>
        <translation>正在查询…</translation>
    </message>
</context>
<context>
    <name>tilescope::FindField</name>
    <message>
        <source>Find a name, type, shape or reason</source>
        <translation>查找名称、类型、形状或原因</translation>
    </message>
    <message>
        <source>Start with name:, type:, shape: or reason: to look only there</source>
        <translation>以 name:、type:、shape: 或 reason: 开头，只在该处查找</translation>
    </message>
</context>
<context>
    <name>tilescope::FixController</name>
    <message>
        <source>rewrite</source>
        <translation>改写</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>已写入 %1</translation>
    </message>
</context>
<context>
    <name>tilescope::GraphPane</name>
    <message>
        <source>Go up (Backspace)</source>
        <translation>返回上一级 (Backspace)</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>By cluster</source>
        <translation>按簇</translation>
    </message>
    <message>
        <source>How nodes are grouped</source>
        <translation>节点的分组方式</translation>
    </message>
    <message>
        <source>Cluster</source>
        <translation>簇</translation>
    </message>
    <message>
        <source>Root cause</source>
        <translation>根因</translation>
    </message>
    <message>
        <source>Engine</source>
        <translation>引擎</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>What the colours show</source>
        <translation>颜色表示的内容</translation>
    </message>
    <message>
        <source>Constants</source>
        <translation>常量</translation>
    </message>
    <message>
        <source>Also show constants and shape arithmetic</source>
        <translation>同时显示常量和形状运算</translation>
    </message>
    <message>
        <source>Focus</source>
        <translation>聚焦</translation>
    </message>
    <message>
        <source>Whole graph</source>
        <translation>整图</translation>
    </message>
    <message>
        <source>Import a profile on the Profile tab.</source>
        <translation>请在“性能数据”页导入数据。</translation>
    </message>
    <message>
        <source>◆ moved</source>
        <translation>◆ 已变化</translation>
    </message>
    <message>
        <source>Place in the graph</source>
        <translation>图中的位置</translation>
    </message>
    <message>
        <source>Flat</source>
        <translation>平铺</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Colour</source>
        <translation>着色</translation>
    </message>
    <message>
        <source>╌ order only</source>
        <translation>╌ 仅表示顺序</translation>
    </message>
    <message>
        <source>⚙ tunable</source>
        <translation>⚙ 可调优</translation>
    </message>
    <message>
        <source>Hidden shape arithmetic: %1</source>
        <translation>已隐藏的形状运算：%1</translation>
    </message>
</context>
<context>
    <name>tilescope::GraphView</name>
    <message>
        <source>%1, outside this group. Double-click to go there.</source>
        <translation>%1，位于此分组之外。双击可跳转。</translation>
    </message>
    <message>
        <source>Laying out…</source>
        <translation>正在布局…</translation>
    </message>
    <message>
        <source>There is no layout. View → Whole graph tries again.</source>
        <translation>尚无布局。可通过“视图 → 整图”重试。</translation>
    </message>
    <message>
        <source>A double click opens or closes it in place. With Shift, it goes inside.</source>
        <translation>双击可就地展开或收起。按住 Shift 双击则进入其中。</translation>
    </message>
</context>
<context>
    <name>tilescope::Inspector</name>
    <message>
        <source>Force dynamic</source>
        <translation>强制为动态</translation>
    </message>
    <message>
        <source>Run on the host</source>
        <translation>在 Host 上运行</translation>
    </message>
    <message>
        <source>Why dynamic?</source>
        <translation>为何是动态？</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>%1 nodes</source>
        <translation>%1 个节点</translation>
    </message>
    <message>
        <source>Tile and tune this node</source>
        <translation>为此节点分块并调优</translation>
    </message>
</context>
<context>
    <name>tilescope::MainWindow</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Open a graph or a session</source>
        <translation>打开图或会话</translation>
    </message>
    <message>
        <source>Open dump &amp;folder…</source>
        <translation>打开转储文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>Open a folder of GE dumps</source>
        <translation>打开 GE 转储文件夹</translation>
    </message>
    <message>
        <source>Open r&amp;ecent</source>
        <translation>最近打开(&amp;E)</translation>
    </message>
    <message>
        <source>Add a &amp;kernel…</source>
        <translation>添加核函数(&amp;K)…</translation>
    </message>
    <message>
        <source>Add a kernel</source>
        <translation>添加核函数</translation>
    </message>
    <message>
        <source>Manifest (*.toml)</source>
        <translation>清单 (*.toml)</translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation>重新加载(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Save session</source>
        <translation>保存会话(&amp;S)</translation>
    </message>
    <message>
        <source>Save session &amp;as…</source>
        <translation>会话另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>Export &amp;report…</source>
        <translation>导出报告(&amp;R)…</translation>
    </message>
    <message>
        <source>Report (*.html *.pdf *.md *.csv *.json)</source>
        <translation>报告 (*.html *.pdf *.md *.csv *.json)</translation>
    </message>
    <message>
        <source>Export &amp;cut…</source>
        <translation>导出切分(&amp;C)…</translation>
    </message>
    <message>
        <source>GE dump, DOT, SVG or JSON (*.txt *.dot *.svg *.json)</source>
        <translation>GE 转储、DOT、SVG 或 JSON (*.txt *.dot *.svg *.json)</translation>
    </message>
    <message>
        <source>Export co&amp;mparison…</source>
        <translation>导出对比报告(&amp;M)…</translation>
    </message>
    <message>
        <source>The earlier session or graph</source>
        <translation>较早的会话或图</translation>
    </message>
    <message>
        <source>Export &amp;view…</source>
        <translation>导出视图(&amp;V)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Tune</source>
        <translation>调优(&amp;T)</translation>
    </message>
    <message>
        <source>Tune &amp;all workloads</source>
        <translation>调优全部负载(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Devices…</source>
        <translation>设备(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>重做(&amp;R)</translation>
    </message>
    <message>
        <source>Copy as &amp;command line</source>
        <translation>复制为命令行(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Find</source>
        <translation>查找(&amp;F)</translation>
    </message>
    <message>
        <source>Find &amp;next</source>
        <translation>查找下一个(&amp;N)</translation>
    </message>
    <message>
        <source>Go to the &amp;graph</source>
        <translation>转到图(&amp;G)</translation>
    </message>
    <message>
        <source>Zoom &amp;in</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;out</source>
        <translation>缩小(&amp;O)</translation>
    </message>
    <message>
        <source>Fi&amp;t</source>
        <translation>适应窗口(&amp;T)</translation>
    </message>
    <message>
        <source>Trace &amp;upstream</source>
        <translation>追踪上游(&amp;U)</translation>
    </message>
    <message>
        <source>Trace &amp;downstream</source>
        <translation>追踪下游(&amp;D)</translation>
    </message>
    <message>
        <source>Fo&amp;cus</source>
        <translation>聚焦(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Whole graph</source>
        <translation>整图(&amp;W)</translation>
    </message>
    <message>
        <source>Reset the docks</source>
        <translation>重置面板</translation>
    </message>
    <message>
        <source>Dar&amp;k theme</source>
        <translation>深色主题(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>语言(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;About</source>
        <translation>关于(&amp;A)</translation>
    </message>
    <message>
        <source>About</source>
        <translation>关于</translation>
    </message>
    <message>
        <source>Tilescope %1, under the Apache License 2.0. It uses Qt, under the LGPL, and is not affiliated with Huawei.</source>
        <translation>Tilescope %1，采用 Apache License 2.0。本软件依据 LGPL 使用 Qt，与华为没有隶属关系。</translation>
    </message>
    <message>
        <source>Main</source>
        <translation>主工具栏</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>Tiling</source>
        <translation>分块</translation>
    </message>
    <message>
        <source>Tuning</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>性能数据</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Stages</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Gears</source>
        <translation>档位</translation>
    </message>
    <message>
        <source>Trust this kernel?</source>
        <translation>信任此核函数？</translation>
    </message>
    <message>
        <source>This session uses the kernel %1.

Using it compiles and runs its code, with your rights. Do you trust it?</source>
        <translation>此会话使用核函数 %1。

使用它会以您的权限编译并运行其代码。是否信任？</translation>
    </message>
    <message>
        <source>There is nothing to copy on this tab yet.</source>
        <translation>此页暂无可复制的内容。</translation>
    </message>
    <message>
        <source>Copied: %1</source>
        <translation>已复制：%1</translation>
    </message>
    <message>
        <source>Picture (*.svg *.png *.pdf)</source>
        <translation>图片 (*.svg *.png *.pdf)</translation>
    </message>
    <message>
        <source>Save the session</source>
        <translation>保存会话</translation>
    </message>
    <message>
        <source>Session (*.json)</source>
        <translation>会话 (*.json)</translation>
    </message>
    <message>
        <source>Tilescope</source>
        <translation>Tilescope</translation>
    </message>
    <message>
        <source>Save this session first? Its trials are stored either way.</source>
        <translation>是否先保存此会话？无论如何，试验结果都已入库。</translation>
    </message>
    <message>
        <source>&amp;Write the static model…</source>
        <translation>写出静态模型(&amp;W)…</translation>
    </message>
    <message>
        <source>Time the &amp;model</source>
        <translation>测量模型(&amp;M)</translation>
    </message>
    <message>
        <source>Static model</source>
        <translation>静态模型</translation>
    </message>
    <message>
        <source>A folder for the static model</source>
        <translation>存放静态模型的文件夹</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation>快捷键(&amp;K)</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Problems (%1)</source>
        <translation>问题（%1）</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Causes</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Model runs</source>
        <translation>模型运行</translation>
    </message>
</context>
<context>
    <name>tilescope::OverviewController</name>
    <message>
        <source>Trying %1. Undo takes it back.</source>
        <translation>正在尝试 %1。可用“撤销”恢复。</translation>
    </message>
</context>
<context>
    <name>tilescope::OverviewPanel</name>
    <message>
        <source>Try the best remedy</source>
        <translation>尝试最佳措施</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>Nodes are dynamic because</source>
        <translation>节点为动态，因为</translation>
    </message>
</context>
<context>
    <name>tilescope::RunController</name>
    <message>
        <source>Workloads tuned: %1. Refused: %2.</source>
        <translation>已调优负载：%1。被拒绝：%2。</translation>
    </message>
</context>
<context>
    <name>tilescope::SettingsPanel</name>
    <message>
        <source>More options</source>
        <translation>更多选项</translation>
    </message>
    <message>
        <source>Dimensions</source>
        <translation>维度</translation>
    </message>
    <message>
        <source>A static cluster with fewer nodes runs as dynamic. -1 makes everything dynamic.</source>
        <translation>节点数少于此值的静态簇按动态执行。-1 表示全部动态。</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>The order in which GE visits nodes, which decides what merges first.</source>
        <translation>GE 访问节点的顺序，决定先合并哪些节点。</translation>
    </message>
    <message>
        <source>Node order</source>
        <translation>节点顺序</translation>
    </message>
    <message>
        <source>Input shapes, as for ATC</source>
        <translation>输入形状（ATC 格式）</translation>
    </message>
    <message>
        <source>The model fixes them all.</source>
        <translation>模型已固定全部维度。</translation>
    </message>
    <message>
        <source>free; type 8 or 1~8</source>
        <translation>未固定；输入 8 或 1~8</translation>
    </message>
    <message>
        <source>No graph is open.</source>
        <translation>尚未打开图。</translation>
    </message>
    <message>
        <source>Restore them</source>
        <translation>恢复它们</translation>
    </message>
</context>
<context>
    <name>tilescope::TableView</name>
    <message>
        <source>Filter; Esc ends it</source>
        <translation>筛选；按 Esc 结束</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Copy the whole table</source>
        <translation>复制整个表格</translation>
    </message>
    <message>
        <source>Filter…</source>
        <translation>筛选…</translation>
    </message>
    <message>
        <source>No row matches the filter.</source>
        <translation>没有符合筛选条件的行。</translation>
    </message>
</context>
<context>
    <name>tilescope::TilingController</name>
    <message>
        <source>Added the kernel %1</source>
        <translation>已添加核函数 %1</translation>
    </message>
    <message>
        <source>workload</source>
        <translation>负载</translation>
    </message>
    <message>
        <source>SoC</source>
        <translation>芯片</translation>
    </message>
    <message>
        <source>device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>knob</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>The vendor&apos;s kernel has no knobs to adopt.</source>
        <translation>厂商核函数没有可采用的参数。</translation>
    </message>
    <message>
        <source>config</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>Adopted %1</source>
        <translation>已采用 %1</translation>
    </message>
</context>
<context>
    <name>tilescope::TilingPanel</name>
    <message>
        <source>Reset to defaults</source>
        <translation>恢复默认</translation>
    </message>
    <message>
        <source>Refused: %1</source>
        <translation>已拒绝：%1</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>已拒绝</translation>
    </message>
    <message>
        <source>Try %1 = %2</source>
        <translation>尝试 %1 = %2</translation>
    </message>
    <message>
        <source>The knobs of a workload appear here.</source>
        <translation>负载的参数将显示在这里。</translation>
    </message>
</context>
<context>
    <name>tilescope::TimingController</name>
    <message>
        <source>The runs are stored, without times.</source>
        <translation>运行记录已保存，但没有耗时。</translation>
    </message>
</context>
<context>
    <name>tilescope::TuningPage</name>
    <message>
        <source>Adopt the recommended config</source>
        <translation>采用推荐配置</translation>
    </message>
    <message>
        <source>Guided</source>
        <translation>引导式</translation>
    </message>
    <message>
        <source>Random</source>
        <translation>随机</translation>
    </message>
    <message>
        <source>Exhaustive</source>
        <translation>穷举</translation>
    </message>
    <message>
        <source> trials</source>
        <translation> 次试验</translation>
    </message>
    <message>
        <source>Click a finalist to adopt its config</source>
        <translation>点击入围配置以采用它</translation>
    </message>
    <message>
        <source>Heat map of</source>
        <translation>热力图：</translation>
    </message>
    <message>
        <source>against</source>
        <translation>对</translation>
    </message>
    <message>
        <source>Select a tunable node and press Tune, or tune all of a graph from the Run menu.</source>
        <translation>选择可调优的节点并点击“调优”，或从“运行”菜单调优整张图。</translation>
    </message>
    <message>
        <source>Stopped after about %1 trials, which are stored.</source>
        <translation>已在约 %1 次试验后停止，这些试验已保存。</translation>
    </message>
</context>
<context>
    <name>tilescope::VerdictCard</name>
    <message>
        <source>Could save %1.</source>
        <translation>可节省 %1。</translation>
    </message>
</context>
<context>
    <name>tilescope::Workspaces</name>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Cut</source>
        <translation>切分</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>核函数</translation>
    </message>
</context>
</TS>
