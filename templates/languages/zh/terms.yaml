# Simplified Chinese, model-translated: no native speaker has checked it.
accuracy: 准确率
actual share: 实际占比
actually: 实际
after: 划分后
and: 和
as a decimal: 小数
baseline: 基线
best: 最优
bias: 偏差
chosen: 选中
class: 类别
cluster: 簇
col: 列
constraint: 约束
correct: 正确
correct predictions: 预测正确数
counts in each branch: 各分支的计数
cumsum: 累加
dot: 内积
eigenvalues: 特征值
entropy: 熵
epoch: 轮次
equation: 方程
example: 样本
examples: 样本
gain: 增益
gainratio: 增益率
gradient: 梯度
if: 若
irreducible error: 不可约误差
iteration: 迭代
len: 长度
likelihood of: 似然
macro: 宏
macro average: 宏平均
mean: 均值
median: 中位数
micro average: 微平均
misclassified examples: 误分类样本
mistake: 错误
moved: 已变更
negatives: 负例数
neighbour: 近邻
new value: 新值
"no": 否
node: 结点
none: 无
note: 备注
of: "/"
otherwise: 否则
place: 排名
positives: 正例数
precision: 精确率
predicted: 预测
predicted share: 预测占比
prediction: 预测值
recall: 召回率
right side: 右端
round: 轮
round(): 四舍五入
row: 行
rule: 公式
sign(): sgn
sort: 排序
split: 划分
splitinfo: 分裂信息
start: 初始
step: 步骤
step(): 阶跃
stump: 决策树桩
sum: 求和
sum of: 求和
support: 样本数
threshold: 阈值
tie: 平局
ties: 平局数
to: 到
total: 合计
training error of the vote so far: 当前训练误差
variance: 方差
votes for: 得票
weak learner: 弱学习器
weight: 权重
weighted: 加权
weighted average: 加权平均
weighted mean of: 加权平均
weighted sum: 加权和
where: 其中
wins: 正序对数
with the numbers: 代入
working: 计算
wrong voters: 错误票数
"yes": 是
